## The keys `forbid`, `require` and `deduct`

construct_malformed = `{ $written }` is no rule
    .advice = write one name or keyword, such as "qsort" or "goto", or "import NAME", "loop" or "recursion"
construct_misspelt = `{ $written }` is no rule
    .advice = did you mean `{ $nearest }`?
rules_contradict = `{ $rule }` is both forbidden and required
    .advice = remove it from one of the lists
deduct_not_a_share = a deduction is a share of the score, from "0%" to "100%"
    .advice = write it in quotes and with its sign, such as "10%"
deduct_without_rules = there are no rules to deduct for
    .advice = add `forbid` or `require`
deduct_leaks_unmeasurable = leaks can be measured only where a test is one run on an input, and not with an interactor or unit tests
    .advice = remove `leaks`, or call the submission from a driver
manual_bad_name = `{ $name }` cannot name points that a person gives
    .advice = give each part a name of its own, without a `/`
manual_worth_nothing = `{ $name }` is worth no points, yet every mark would wait for it
    .advice = give it points, or remove it
rules_not_exported = a package cannot hold `{ $key }`
    .advice = remove `forbid`, `require` and `deduct` to export the tests alone

## Rules

rules_quoted = `{ $rule }`
rules_a_loop = a loop
rules_recursion = recursion
rules_forbidden = { $what } is forbidden in this problem
rules_required = this problem requires { $what }, which the program does not use
rules_unsure = it is unclear whether the program uses { $what }, since { $why }
rules_language_unread = the rules cannot be checked in { $language }
rules_doubt_unread = this line could not be parsed
rules_doubt_opaque = `{ $code }` can stand for code that is not written out
rules_doubt_conditional = this line is compiled only under a condition
rules_doubt_ambiguous = this `{ $name }` may or may not be the library's
rules_doubt_only_imported = it is imported here, and no use of it is seen
rules_doubt_unknown_callee = this call may or may not lead back to its own function
rules_doubt_jump = a `goto` may make one
rules_doubt_undeclared = none is declared, but this line may work with one
rules_doubt_never_run = nothing seems to call this code

## Warnings and memory

deduct_warning = the compiler warns: { $said }
deduct_warnings_unknown = the compiler could not be asked for its warnings: { $cause }
deduct_warnings_crowded_out = the build prints too much for all its warnings to be read
deduct_leak_here = memory that is allocated here is never freed
deduct_leak = memory is lost without being freed
deduct_out_of_bounds = memory outside an array or a block is read or written
deduct_use_after_free = memory is used after it was freed
deduct_use_after_scope = a variable is used after its block has ended
deduct_double_free = the same memory is freed twice
deduct_bad_free = memory is freed in a way that does not match how it was obtained
deduct_overlap = the source and the target of a copy overlap
deduct_bad_access = a pointer that leads to no valid memory is used
deduct_memory_unknown = the search for leaks and memory errors gave no answer on test { $test }
deduct_memory_not_built = the program could not be built or run with AddressSanitizer: { $cause }
deduct_source_gone = the source could not be read again
deduct_awaits_review = { $doubts }. It earns { $most } points if nothing is amiss, and else { $least }
    .advice = read the program, and set its mark in adjustments.csv
change_doubt_gone = no deduction is in doubt any more
change_deductions = the deductions went from { $before } to { $after } points

## The author's own programs

rules_own_program_loses = this program gets { $deduction }
    .advice = correct it or the rule; a solution that is meant to lose points needs its `score` under [solutions]
rules_own_program_unsure = the mark of this program would await review: { $doubt }
    .advice = remove the cause, since students' marks may await review for it too
rules_misspelt = `{ $word }` is no name that is known here, so the rule may forbid nothing
    .advice = did you mean `{ $nearest }`? If it is right, add "misspelt-rule" to `allow`
rules_unknown_word = `{ $word }` is taken for a function's or a type's name, and none is known here, so the rule may forbid nothing
    .advice = if it is one, write `{ $word }()`; for a header or a module, write `import { $word }`
rules_foreign_word = `{ $word }` is a word of another language than the programs' { $languages }, so the rule may forbid nothing
    .advice = write the word that they would use; if it is right, list the problem's `languages`
rules_reference_loses = the reference itself gets { $deduction }
    .advice = students may be losing points for the same cause; run `judge check { $problem }`

## `judge new --kind rules`

starter_rules_task = Print the sum of $n$ integers. Add them up in a loop of your own.
starter_rules_lists =
    What a program may not use, and what it must. Each is a name or a keyword, "import NAME", "loop" or "recursion".
    A comment, a string or the student's own function of that name does not count.
starter_rules_deduct = Shares of the score. Leaks are looked for in C and C++.
starter_rules_manual = Points on top, which you give in adjustments.csv. Every mark waits for them.

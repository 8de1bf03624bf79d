engine_no_tests = the problem has no tests
engine_at_place = { $place }: { $cause }
engine_not_built = the program was not built
engine_lost_submission = the judge lost track of this submission
engine_decide_whether_it_counts = decide whether it counts
engine_no_landlock = this kernel has no Landlock, so programs ran under limits but could read and change your files
    .advice = see `judge doctor`
engine_small_stack = this system allows a stack of only { $size }, so deep recursion may crash
    .advice = raise `ulimit -Hs`
engine_guessed_sources = { $files }{ $more ->
    [0] { "" }
   *[other] { " " }and { $more } more
}: { $note }
engine_untimed = the time limit follows from the accepted submissions, and none could be timed ({ $why })
    .advice = mend that, or put the limit in seconds into a file called .timelimit
engine_none_finishes = none finishes

## Questions for the teacher.

engine_points = { $points }
engine_no_score = no score
engine_ask_encoding = the tests do not state their encoding: this program gets { $own_points } if they are in { $guess }, and { $points } if in { $encoding }
    .advice = name it in problem.toml, as in encoding = "gbk"
engine_ask_which_file = another file defines the same functions as { $name }; the program scores { $own_points } with { $name } and { $points } with the other
    .advice = remove or `ignore` the one that is not meant
engine_ask_data_file = the program opens a file that was handed in with it, and scores { $points } with that file and { $own_points } without
    .advice = if it reads it in place of its input, `ignore` the file, or else set the mark

## Why a run fails.

run_used_too_much_memory = used { $used }{ $is_stack ->
    [true] , most of it stack (endless recursion?)
   *[false] { "" }
}; the limit is { $limit }
run_asked_too_much_memory = asked for more memory than it could get; the limit is { $limit }
run_printed_too_much = printed more than the limit of { $limit }
run_stopped_for_time = stopped after { $cpu } of CPU time; the limit is { $limit }
run_took_too_long = took { $cpu } of CPU time; the limit is { $limit }
run_idle_too_long = wall time: asleep or waiting for { $wall }, using only { $cpu } of CPU time; the limit is { $limit }
run_crowded_out = the program { $ending }
    .advice = free some memory, lower -j, and run again
run_library_missing = this machine lacks a library: { $line }
    .advice = ask for the source code
run_output_cut_short = the program's output file may be cut short
run_output_not_held = cannot hold a program's output: { $cause }
    .advice = free some memory
run_output_unreadable = the program's output: cannot read it: { $cause }

## The author's programs.

tool_ending = { $ending }: { $words }
tool_said_nothing = it said nothing
tool_does_not_compile = it does not compile: { $error }
    .advice = correct it
tool_get_testlib = get testlib.h from https://github.com/MikeMirzayanov/testlib, and put it beside this file or in a folder that `include` lists in judge.toml
tool_try_newer_compiler = correct it, or install a newer compiler if it builds on the package's own judge
tool_not_built = it cannot be built
tool_language_unknown = the language `{ $name }` is not built in
    .advice = describe it under [languages.{ $name }] in judge.toml
tool_validator_fault = the validator { $cause }
    .advice = correct it
tool_validator_exited_with_zero = exited with code 0, where { $valid } means valid
tool_named_ending = { $name } { $ending }
tool_generator_failed = the generator { $ending } on test `{ $test }`: { $words }
    .advice = correct it, or its arguments
tool_test_not_made = cannot make test `{ $test }`: { $cause }
tool_no_reference = there is no reference solution to answer test `{ $test }`
    .advice = add reference.cpp or the like
tool_answer_rests_on_guess = the answer to test `{ $test }` would rest on a guess at its input's encoding
    .advice = name that in problem.toml, as in encoding = "gbk"
tool_reference_fails = the reference gets { $verdict } on test `{ $test }`: { $why }
    .advice = correct the reference or the input

terminal_label = { $name }:
terminal_about = { $subject }: { $said }
terminal_aside = { $text } ({ $aside })
terminal_clauses = { $first }, { $second }
terminal_empty_block = { $title }: (empty)
terminal_input = input
terminal_severity_error = error
terminal_severity_warning = warning
terminal_severity_note = note
terminal_check_fail = FAIL
terminal_check_warn = warn
terminal_check_ok = ok{"  "}
terminal_check_problem = { $problem }: { $tests }, { $solutions ->
    [one] 1 solution
   *[other] { $solutions } solutions
}
terminal_check_totals = { $problems ->
    [one] 1 problem
   *[other] { $problems } problems
} checked: { $tally }
terminal_check_strict = { $totals }; --strict fails on warnings
terminal_check_more = and { $count } more of { $code }; -v shows all
report_tally = { $errors ->
    [one] 1 error
   *[other] { $errors } errors
}, { $warnings ->
    [one] 1 warning
   *[other] { $warnings } warnings
}
terminal_diff = diff:
terminal_expected = expected
terminal_got = got
terminal_heading_student = student
terminal_heading_total = total
terminal_marks_rounded = marks are rounded down to fit; totals are exact
terminal_late_or_adjusted = late or adjusted
terminal_heading_problem = problem
terminal_heading_full_marks = points
terminal_limits = limits
terminal_time_allowance = time x { $factor }
terminal_memory_allowance = memory + { $extra }
terminal_compiler_warnings = the compiler's warnings
terminal_hint = hint
terminal_cause = cause
terminal_more_lines = ... -v shows more
terminal_nothing_handed_in = nothing was handed in
terminal_needs_review = a person must decide
terminal_points = { $score } of { $most } points
terminal_tests_passed = { $passed } of { $tests ->
    [one] 1 test
   *[other] { $tests } tests
} passed
terminal_borderline = within timing noise of the limit
terminal_review = REVIEW
terminal_heading_test = test
terminal_heading_time = time
terminal_heading_memory = memory
terminal_heading_group = group
terminal_heading_points = points
terminal_near_limit = near the limit
terminal_cached = cached
terminal_more_tests = and { $count } more; -v lists them all
terminal_group_points = { $score } of { $most }
terminal_verdict_on_test = { $verdict } on { $test }
terminal_output = output
terminal_dialogue = dialogue
terminal_stderr = end of stderr
terminal_sandbox_refused = the sandbox refused
terminal_verdict_on_fresh_input = { $verdict } on a small fresh input
terminal_stress_clean = no failure on { $inputs ->
    [one] 1 input
   *[other] { $inputs } inputs
} in { $time }, seed { $seed }
terminal_stress_exhausted = { $said }; no new inputs came after that
terminal_stress_found = found after { $inputs ->
    [one] 1 input
   *[other] { $inputs } inputs
} in { $time }, shrunk in { $shrunk }
terminal_seed = seed { $seed }
terminal_heading_mutants = mutants
terminal_heading_caught = caught
terminal_heading_holes = holes
terminal_heading_undecided = undecided
terminal_heading_untried = untried
terminal_audit_spoilt = Checkers were shown { $spoilt ->
    [one] 1 spoilt output
   *[other] { $spoilt } spoilt outputs
}.
terminal_audit_stressed = Submissions with full marks: { $stressed } stressed, { $wrong } proved wrong.
terminal_audit_undecided = Undecided mutants pass every test, and may well be right; -v lists them.
terminal_audit_untried = A longer --time reaches the untried mutants.
terminal_audit_save = --save adds a few tests that close the holes.

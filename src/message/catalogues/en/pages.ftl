page_colon = { ": " }
page_aside = { " " }({ $text })
page_file = File
page_limits = Limits
page_attempt = Attempt
page_attempt_of = { $number } of { $count }
page_late = late
page_late_days = by { $days } d
page_late_yes = yes
page_penalty = { $points } points off
page_score = Score on the tests
page_adjusted = adjusted
page_set_to = set to { $mark }
page_compiler_output = What the compiler said
page_compiler_warnings = The compiler's warnings
page_hint = Hint
page_cause = Cause
page_counterexample = A small input on which it fails
page_groups = Groups
page_tests = Tests
page_test = Test
page_verdict = Verdict
page_time = Time
page_memory = Memory
page_hidden_note = Samples are shown in full. Of the other tests you see only the verdict.
page_all_hidden_note = This problem has no sample, so of each test you see only the verdict.
page_skip_note = SKIP: after an earlier failure this test could earn no points, so it was not judged.
page_difference = First difference
page_source = Source
page_passed = { $count } of { $of } passed
page_input_start = { " " }(the start of { $size })
page_unopened = Only the samples and the first three other failures open. `judge run` with `--test` shows any other. Failures that do not open: { $count }.
page_remedy = To do
page_comments = Comments
page_at_line = { $file }, line { $line }
page_outdated = The work has changed since this was written.
page_deducted = deduction
page_id = ID
page_name = Name
page_more = { $count } more
page_side_by_side = Side by side
page_pin = Compare
page_pin_note = Keep this source in view, and step to another student
page_grid_keys = Arrow keys move among the marks, `Enter` opens one, and `/` searches.
page_panel_keys = `j` `k` next and previous student · `h` `l` problem · `p` keep this source to compare · `Esc` close
page_shared = { $kind ->
    [output] the same wrong output
    [exception] the same exception and place
    [compiler] the same compiler error
    [exit] only the exit code
   *[message] the same first difference
}
page_feedback = Feedback
page_students = Students
page_student = Student
page_problem = Problem
page_total = Total
page_mean = Mean
page_median = Median
page_due = due { $time }
page_attention = Needs your attention
page_notes = Notes
page_changes = Marks that moved
page_no_changes = No mark moved.
page_before = Before
page_after = Now
page_why = Why
page_marks = Marks
page_search = Search by id, name or verdict
page_everyone = Everyone
page_only_open = Review or not judged
page_only_missing = Something not handed in
page_only_late = Late
page_nobody_fits = Nobody fits.
page_off_roster = not on the roster
page_charts = Charts
page_distribution = Distribution of totals
page_histogram_bar = from { $points }: { $count } of { $of }
page_pass_rate = Pass rate of each test
page_pass_rate_bar = { $test }: { $count } of { $of } passed
page_hardest = Hardest: { $test } ({ $percent }%)
page_same_failures = Failing in the same way
page_same_failures_note = A group fails the same tests, with the same wrong output or the same exception from the same code, so one comment may serve it.
page_failed_tests = Failed tests ({ $count }): { $tests }
page_members = { $count } students
page_copy_names = Copy names
page_no_groups = None.
page_close = Close
page_previous = Previous student
page_next = Next student
page_machine = Judged on { $name } ({ $cpu }), sandbox { $sandbox }.
page_timed_on = timed on { $machine }
page_state = { $state ->
    [missing] not handed in
    [review] awaiting review
   *[unjudged] not judged
}
page_state_note = { $state ->
    [missing] Nothing was found for this problem.
    [review] A person has to look at this work first. This is not a zero.
   *[unjudged] This could not be judged, through no fault of the program. This is not a zero.
}
page_severity = { $severity ->
    [error] to do
    [warning] check
   *[note] note
}
page_text_title = { $kind ->
    [command] Arguments
    [input] Input
    [expected] Expected output
    [dialogue] Dialogue
    [stderr] End of standard error
    [refused] Refused by the sandbox
   *[output] The program's output
}

## A student reads these, so what to do is part of the statement.

feedback_send_source = { $name } is a compiled program; hand in the source file that it was made from
feedback_no_source = { $name } is not a source file in a known language; hand in your program's source
feedback_empty_file = { $name } is empty; hand it in again
feedback_unreadable_file = { $name } could not be read; hand it in again

terminal_class_change = { $before } -> { $after } ({ $reason })
terminal_class_changes = { $count ->
    [one] 1 mark
   *[other] { $count } marks
} moved since the earlier report
terminal_class_file_and_more = { $file } and { $more } more
terminal_class_more_notes = and { $count ->
    [one] 1 more note
   *[other] { $count } more notes
}; -v lists them all
terminal_class_bad_exit_code = { $count ->
    [one] 1 submission
   *[other] { $count } submissions
} had the right output but a bad exit code
    .advice = `ignore_exit_code = true` in judge.toml forgives that
terminal_class_borderline = { $count ->
    [one] 1 submission
   *[other] { $count } submissions
} ran within timing noise of the limit
terminal_class_judged = { $students ->
    [one] 1 student
   *[other] { $students } students
}, { $judged ->
    [one] 1 submission
   *[other] { $judged } submissions
} judged
terminal_class_in_state = { $count } { $state }
terminal_class_mean = mean { $mean } of { $most }
terminal_class_file_remark = { $file } ({ $remark })
terminal_class_no_file = no file counts
terminal_class_nobodys = no student's
terminal_class_matched = { $students ->
    [one] 1 student
   *[other] { $students } students
}, { $programs ->
    [one] 1 program
   *[other] { $programs } programs
} matched, nothing judged
terminal_class_download = a download from { $platform }: { $totals }
terminal_class_status_counts = counts
terminal_class_status_helper = helper file
terminal_class_status_earlier_attempt = earlier attempt
terminal_class_status_duplicate = duplicate
terminal_class_status_build_product = built from a source
terminal_class_status_passed_over = passed over
terminal_class_status_other_problem = for another problem
terminal_class_status_ignored = ignored
terminal_class_status_not_a_program = not a program
terminal_class_status_litter = litter

change_not_a_class = this report does not hold the marks of a whole class
    .advice = name the report.json of an earlier `judge grade` or `judge merge`
change_not_listed = not listed
change_new_student = new in the class
change_student_gone = no longer in the class
change_other_problems = other problems are graded now
change_adjusted = adjusted: { $reason }
change_adjustment_gone = an adjustment was taken back
change_penalty = the late penalty went from { $before } to { $after }
change_doubt_ruled_out = the file in doubt does not count for it
change_file_gone = the file is gone
change_handed_in = handed in since
change_matched = the file is matched now
change_other_file = another file counts now
change_file_changed = the file changed
change_can_be_judged = it can be judged now
change_language = it is judged as { $language } now
change_limits = the limits changed
change_compiler = the compiler or its flags changed
change_points = the problem's points or groups changed
change_unknown = same file and tests, so the checker, a setting or the timing differs
change_test_new = test { $test } is new ({ $verdict })
change_test_moved = { $is_changed ->
    [true] test { $test } was changed and went from { $before } to { $after }
   *[false] test { $test } went from { $before } to { $after }
}
change_test_removed = test { $test } was removed
change_more_tests = { $count ->
    [one] 1 more test differs
   *[other] { $count } more tests differ
}

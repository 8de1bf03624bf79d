verify_stream_empty = { $source } is empty
    .advice = name a file, or pipe an input in
verify_two_answers = this input has two answers, .ans and .out
    .advice = remove one
verify_no_sample = this statement shows no sample
    .advice = mark a fenced block `input`, and the next `output`
verify_no_inputs_in_folder = this folder has no .in or .txt files
    .advice = name the inputs one by one
verify_odd_name = this is not named like the tests beside it
    .advice = move it out of the folder, and add it on its own if it is an input
verify_standard_input = standard input
verify_archive_given = this is an archive
    .advice = unpack it, and name the folder
verify_orphan_answer = this answer belongs to none of the inputs
    .advice = give it its input's name, or name it with --answer

verify_duplicate_skipped = skipped: test `{ $twin }` has the same input
verify_gen_writes_answer = `judge gen` writes its answer
verify_no_reference_to_answer = the problem has no reference to answer it
    .advice = put the answer beside it as .ans, or name it with --answer
verify_supplied_answer_differs = the supplied answer differs: { $fault }
verify_own_answer_rejected = the reference's own answer is not accepted: { $fault }
verify_no_tests_folder = this problem keeps its tests in its own folder, so it can have no samples or groups
    .advice = move them into a folder named tests
verify_test_valid = valid; it would be added as { $path }
verify_test_added = added as { $path }
verify_test_tidied = { $outcome } (tidied: { $fault })
verify_file_just_made = another program has just made this file
    .advice = add the test again

verify_unknown_group = the problem has no group `{ $group }`
verify_sample_takes_no_group = a statement's samples take no --group
    .advice = leave it out
verify_several_groups = the problem has several groups
    .advice = say which with --group: { $names }
verify_no_name_in_group = no new name matches the `tests` of group `{ $group }`
    .advice = add a pattern such as "{ $group }/*"

verify_not_text = this is not a text file
verify_stray_ctrl_z = this line holds a Ctrl-Z
verify_stray_no_break_space = this line holds a no-break space (U+00A0), as text from a web page may
verify_stray_full_width_space = this line holds a full-width space (U+3000)
verify_stray_zero_width_space = this line holds a zero-width space (U+200B)
verify_stray_byte_order_mark = this line holds a byte order mark (U+FEFF)
verify_file_empty = this file is empty
verify_copy_if_meant = if that is meant, copy it among the tests and run `judge gen`

verify_answer_is_empty = its answer is empty
verify_answer_is = its answer is { $shown }
verify_caught = { $name } ({ $verdict })
verify_caught_only_here = { $name } ({ $verdict }, which no other test catches)
verify_catches_none = catches 0 of { $wrong ->
        [one] 1 wrong solution
       *[other] { $wrong } wrong solutions
    }
verify_catches = catches { $count } of { $wrong ->
        [one] 1 wrong solution
       *[other] { $wrong } wrong solutions
    }: { $names }
verify_reaches_nothing_new = reaches no new bound
verify_first_to_reach = is the first to reach { $bounds }
verify_worth_all = it alone is worth all { $each } points
verify_worth_share = each of { $tests } tests is worth { $each } points, down from { $before }
verify_worth_in_group = in group `{ $name }`, { $share }
verify_group_keeps_points = group `{ $name }` keeps its { $points } points, which now take { $tests ->
        [one] 1 test
       *[other] { $tests } tests
    }
verify_sample_has_no_points = as a sample it carries no points

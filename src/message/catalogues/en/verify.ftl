verify_program_fails = { $name } gets { $verdict }: { $why }
verify_program_fails_several = { $name } gets { $verdict } (and fails { $more ->
        [one] 1 more test
       *[other] { $more } more tests
    }): { $why }
verify_correct_or_move = if that program is wrong, correct it or move it

verify_needs_repository = --changed works only in a git repository
verify_unknown_revision = git does not know the revision `{ $revision }`
    .advice = fetch it first; a CI job needs the full history (`fetch-depth: 0`, `GIT_DEPTH: 0`)
verify_cannot_run_git = cannot run git: { $cause }
    .advice = install git, or leave out --changed
verify_git_says = git says: { $said }

verify_answer_written = the reference wrote this answer
verify_lock_updated = { $tests ->
        [one] 1 generated test
       *[other] { $tests } generated tests
    }: { $new } new, { $changed } changed, { $gone } removed
    .advice = commit this file
verify_answer_changed = test `{ $name }` has the same input but a new answer
    .advice = make sure that the reference is right
verify_tests_written = wrote { $tests ->
        [one] 1 test
       *[other] { $tests } tests
    } to { $folder }

verify_bound_in_group = { $label } in group `{ $group }`
verify_in_generated_test_at_line = generated test `{ $test }`, line { $line }: { $fault }
verify_in_generated_test = generated test `{ $test }`: { $fault }
verify_fault_in_group = { $fault } (group `{ $group }`)
verify_validator_refuses = { $validator } refuses it: { $message }
verify_program_skipped = it was not run: { $cause }
verify_foreign_package = this is a package in the { $format } format, which is never written to
    .advice = change it with that format's own tools

verify_untidy_byte_order_mark = it starts with a byte order mark
verify_untidy_not_utf8 = it is not saved as UTF-8
verify_untidy_carriage_returns = its lines end in CR or CRLF
verify_untidy_ctrl_z = it ends in a Ctrl-Z
verify_untidy_trailing_blanks = a line ends in blanks
verify_untidy_spacing = values are not separated by single spaces
verify_untidy_no_final_break = its last line has no line break
verify_untidy_empty_last_lines = it ends in empty lines

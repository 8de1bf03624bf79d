checker_no_answer = this test has no answer
checker_not_a_dialogue = an interactive problem judges a dialogue, not an output
checker_correct_answer = correct the answer, or name another checker
checker_rejected = the checker rejected the output
checker_partly_right = partly right ({ $percent }%)
checker_partly_right_because = partly right ({ $percent }%) { $reason }
checker_without_ok = the checker exited with 0, but this judge wants `ok ` at the start of its standard error

checker_fault = the checker { $cause }
    .advice = the checker must give a verdict whatever a program prints, so correct it or the test's files
interactor_fault = the interactor { $cause }
    .advice = the interactor must give a verdict whatever a program prints, so correct it or the test's files

## Each is a cause for the two above.

checker_share_out_of_range = gave { $percent }% of the test's points, which is not from 0 to 100%
checker_exited_with_zero = exited with code 0, where 42 accepts and 43 rejects
checker_wrote_no_score = left no score in its score file, but `{ $word }`
checker_printed_no_score = left no score in its output, but `{ $word }`
checker_wrote_no_number = wrote no number into { $name }
checker_score_required = wrote no score.txt, which `validation: custom score` requires
checker_two_scores = wrote both score.txt and score_multiplier.txt
checker_score_with_rejection = wrote a score for an output that it rejected
checker_score_in_pass_fail = wrote a score for a test that can only pass or fail
checker_pass_after_rejection = rejected the output, yet asked for another pass
checker_pass_beyond_limit = asked for pass { $pass }, beyond the problem's limit of { $limit }

## Dialogues and passes.

dialogue_no_pipe = cannot make a pipe: { $cause }
dialogue_lost = the judge lost track of a dialogue
dialogue_both_waited = { $failure }; the interactor was waiting too, so flush the output after each line
dialogue_solution_rejected = the interactor rejects the solution: { $why }
    .advice = correct the one or the other
dialogue_in_pass = pass { $pass }: { $message }
dialogue_pass_heading = (pass { $pass })
dialogue_gap = ... { $count ->
    [one] 1 line
   *[other] { $count } lines
} more ...
dialogue_empty = (nothing was said)

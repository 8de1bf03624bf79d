## matches.csv

matches_bad_lateness = `{ $text }` does not say how late
    .advice = write yes, no or a whole number of days
matches_columns_missing = the columns `file`, `student` and `problem` are not all there
    .advice = put the headings back, or delete the file to start afresh
matches_corrected_twice = `{ $file }` is corrected here and on line { $line }
    .advice = keep one row for each file
matches_text_moved = text in `status` or `reason` corrects nothing, and was moved to `{ $column }`
    .advice = corrections go into student, problem, late and language
matches_retyped = `{ $problem }` is taken for what a spreadsheet made of `{ $original }`
    .advice = if it was a correction, make it again
matches_no_such_file = no such file
matches_review = REVIEW: { $doubt }

## Either sheet, changed behind a run

teacher_file_saved_meanwhile = this file was saved during the run
teacher_file_other_encoding = this file turns out to be in { $encoding }, which --encoding can say
teacher_file_not_followed = { $cause }; your edits are kept, and count when you run again
teacher_file_kept = this file is now CSV in UTF-8; as you saved it, it is kept as { $name }

## adjustments.csv

adjustments_no_longer_read = the last run read this file, and this one does not
    .advice = name it with --adjustments to keep its marks
adjustments_gone = the last run read this file, and it is gone
    .advice = name it with --adjustments
adjustments_penalty_unknown = { $student }'s late { $problem } no longer has a mark by hand, and the shards do not hold its penalty
    .advice = run the shards again
adjustments_nothing_to_change = there is no mark to change yet
    .advice = set a mark instead
adjustments_only_in_shards = the shards adjust { $problem } for { $student }, and no row does now; that stays until the shards are run again
adjustments_total_only_in_shards = the shards adjust the total for { $student }, and no row does now; that stays until the shards are run again
adjustments_columns_missing = the columns `student`, `problem`, `reason` and `mark` or `change` are not all there
    .advice = head the columns student, problem, mark, change, reason
adjustments_tab_not_read = nothing is headed as adjustments are, so the tab is not read
adjustments_not_graded = { $slug } is not graded now, so this row does nothing
adjustments_name_unknown_here = `{ $name }` is not a slug or a title, so this row counts only if the shards had it
    .advice = merge in the problem set's folder, or write the slug
adjustments_no_student = the row names no student
    .advice = give an id; keep notes above the headings
adjustments_not_one_of_class = `{ $id }` is not one student of this class
adjustments_mark_or_change = the row needs either a mark or a change
    .advice = fill in exactly one of the two
adjustments_out_of_range = the mark lies outside 0 to { $most }
    .advice = give a bonus or a deduction as a change
adjustments_set_twice = an earlier row sets this mark too
    .advice = keep one of them
adjustments_no_reason = the row has no reason
    .advice = give one; the student will see it

## The roster

roster_no_headings = no column is headed like a student's id or name
    .advice = head the columns `id` and `name`, or 学号 and 姓名
roster_empty = the roster has no students
    .advice = check that it is the right file
roster_row_skipped = `{ $text }` is not taken for a student
    .advice = if it is one, add an id
roster_delay_unread = this status tells of late work, but makes nobody late, since the list is not laid out as Moodle's grading worksheet is
    .advice = download the worksheet again and move no column and add no row, or write the days under `late` in matches.csv
roster_several_lines = an id or a name runs over several lines
    .advice = keep one student to a row
roster_twice_without_id = `{ $name }` is listed twice without an id
    .advice = give each an id
roster_no_name = no name
roster_id_twice = the id { $id } is given to both { $first } and { $second }
    .advice = correct one of them
roster_id_rounded = the id `{ $id }` has lost its last digits
    .advice = get the list afresh, and do not save it as CSV from Excel, which rounds long numbers

## comments.csv

comments_columns_missing = the columns `student`, `problem` and `comment` are not all there
    .advice = head the columns student, problem, comment, points, file, line
comments_no_text = the row has no comment
    .advice = write one; the student will see it
comments_no_problem = the row names no problem
    .advice = write the problem that the comment is about
comments_bad_line = `{ $text }` is no line's number
    .advice = write a whole number from 1, or leave the cell empty
comments_only_in_shard = the shard has a comment with points that comments.csv lacks; it no longer counts
    .advice = if you did not delete it, copy its row from the comments.csv that the shard was graded with
comments_outdated = { $count ->
    [one] a comment was
   *[other] { $count } comments were
} written before this work changed, and any points still count
    .advice = keep or remove each in `judge review`, or in comments.csv
comments_nothing_to_change = there is no mark yet for a comment's points to change
    .advice = settle the doubt, or set a mark
comments_changed = the points of comments went from { $before } to { $after }
comments_points = comments { $points }
comments_save_as_csv = save it as comments.csv, and remove the workbook

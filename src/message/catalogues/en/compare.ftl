compare_line = line { $line }
compare_line_and_token = line { $line }, token { $token }
compare_differs = { $place }: expected { $expected }, got { $got }
compare_whitespace_differs = { $place }: only whitespace differs: expected { $expected }, got { $got }
compare_printed_nothing = the program printed nothing; expected { $expected }
compare_or_in_gbk = { $difference } (or, if the answer is in GBK: { $in_gbk })
compare_text = { $text }
compare_end_of_output = the end of the output
compare_end_of_line = the end of the line
compare_carriage_return = a carriage return
compare_tab = a tab
compare_space = a space
compare_nothing = nothing

compare_other_integers = the integers are not those of the answer, in any order
compare_integer_count = expected { $expected } integers, got { $got }
compare_not_an_integer = line { $line }: expected an integer, got { $got }
compare_answer_has_more = the answer file has more than the one integer that its checker reads
compare_answer_unreadable = line { $line } of the answer file has { $found } where its checker reads { $kind ->
    [yes_no] YES or NO
    [integer] an integer
   *[number] a number
}
compare_flag_needs_number = `{ $flag }` has no number after it
    .advice = add one, such as 1e-6
compare_flag_unknown = the default output validator has no flag `{ $flag }`

layout_in_answer = the answer of test `{ $test }` has a layout, but an output passes without it
layout_let_students_pass = the answers have a layout, and { $count ->
    [one] 1 student
   *[other] { $count } students
} passed tests only because it is ignored
layout_advice = if it counts, put compare = "lines" into problem.toml, and if not, allow = ["{ $code }"]
layout_advice_beside_ignore = `ignore` compares tokens; if the layout counts, fix the wording in the statement and put compare = "lines" into problem.toml, and if not, allow = ["{ $code }"]

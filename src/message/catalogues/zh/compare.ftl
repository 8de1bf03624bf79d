compare_line = 第 { $line } 行
compare_line_and_token = 第 { $line } 行第 { $token } 项
compare_differs = { $place }：应为{ $expected }，实际为{ $got }
compare_whitespace_differs = { $place }：只有空白字符不同，应为{ $expected }，实际为{ $got }
compare_printed_nothing = 程序没有任何输出，这里应为{ $expected }
compare_or_in_gbk = { $difference }（如果答案是 GBK 编码，则是{ $in_gbk }）
compare_text = “{ $text }”
compare_end_of_output = 输出结束
compare_end_of_line = 换行
compare_carriage_return = 回车符
compare_tab = 制表符
compare_space = 空格
compare_nothing = 空白

compare_other_integers = 即使不计顺序，输出的整数也与答案不同
compare_integer_count = 应输出 { $expected } 个整数，实际输出了 { $got } 个
compare_not_an_integer = 第 { $line } 行：应为整数，实际为{ $got }
compare_answer_has_more = 检查器只读取一个整数，答案文件中却还有别的内容
compare_answer_unreadable = 答案文件第 { $line } 行是{ $found }，而检查器要读的是{ $kind ->
    [yes_no] { " " }YES 或 NO
    [integer] 整数
   *[number] 数
}
compare_flag_needs_number = `{ $flag }` 后面缺少数值
    .advice = 请补上，如 1e-6
compare_flag_unknown = 默认的输出校验器没有 `{ $flag }` 这个选项

layout_in_answer = 测试点 `{ $test }` 的答案有缩进、对齐等排版，但不照此排版的输出也能通过
layout_let_students_pass = 答案有缩进、对齐等排版，有 { $count } 名学生只因比较时不计排版才通过了测试点
layout_advice = 如果排版也要考查，请在 problem.toml 中写 compare = "lines"；否则写 allow = ["{ $code }"]
layout_advice_beside_ignore = `ignore` 不比较排版；如果排版也要考查，请在题面中规定输出的措辞，并在 problem.toml 中写 compare = "lines"；否则写 allow = ["{ $code }"]

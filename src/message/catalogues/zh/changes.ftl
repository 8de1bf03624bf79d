change_not_a_class = 这份报告里没有全班的成绩
    .advice = 请指定以前 `judge grade` 或 `judge merge` 生成的 report.json
change_not_listed = 未列出
change_new_student = 新加入的学生
change_student_gone = 已不在班里
change_other_problems = 这次批改的题目不同
change_adjusted = 人工调整：{ $reason }
change_adjustment_gone = 撤销了一项人工调整
change_penalty = 迟交扣分从 { $before } 分变为 { $after } 分
change_doubt_ruled_out = 有疑问的文件不计入这道题
change_file_gone = 文件不在了
change_handed_in = 后来提交了
change_matched = 文件现已匹配
change_other_file = 现在计入的是另一个文件
change_file_changed = 文件有改动
change_can_be_judged = 现在可以评测了
change_language = 现在按 { $language } 评测
change_limits = 时间或内存等限制变了
change_compiler = 编译器或编译选项变了
change_points = 题目的分值或子任务变了
change_unknown = 文件和测试点都没变，不同的是检查器、某项设置或用时
change_test_new = 新增了测试点 { $test }（{ $verdict }）
change_test_moved = { $is_changed ->
    [true] 测试点 { $test } 有改动，结果从 { $before } 变为 { $after }
   *[false] 测试点 { $test } 的结果从 { $before } 变为 { $after }
}
change_test_removed = 删除了测试点 { $test }
change_more_tests = 另有 { $count } 个测试点不同

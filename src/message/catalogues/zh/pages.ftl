page_colon = ：
page_aside = （{ $text }）
page_file = 文件
page_limits = 限制
page_attempt = 提交
page_attempt_of = 第 { $number } 次，共 { $count } 次
page_late = 迟交
page_late_days = { $days } 天
page_late_yes = 是
page_penalty = 扣 { $points } 分
page_score = 测试得分
page_adjusted = 人工调整
page_set_to = 改为 { $mark } 分
page_compiler_output = 编译器输出
page_compiler_warnings = 编译器警告
page_hint = 提示
page_cause = 原因
page_counterexample = 一组会出错的小数据
page_groups = 子任务
page_tests = 测试点
page_test = 测试点
page_verdict = 结果
page_time = 用时
page_memory = 内存
page_hidden_note = 样例完整显示；其余测试点只显示结果。
page_all_hidden_note = 这道题没有样例，每个测试点只显示结果。
page_skip_note = SKIP：前面已有测试点未通过，这个测试点不再计分，因此没有评测。
page_difference = 第一处不同
page_source = 源代码
page_passed = 共 { $of } 个，通过 { $count } 个
page_input_start = （共 { $size }，只显示开头）
page_unopened = 只有样例和其余前三个未通过的测试点可以展开，另有 { $count } 个不能展开，可用 `judge run` 加 `--test` 查看。
page_remedy = 待处理
page_comments = 评语
page_at_line = { $file } 第 { $line } 行
page_outdated = 写下这条评语之后，提交的内容有改动。
page_deducted = 有扣分
page_id = 学号
page_name = 姓名
page_more = 其余 { $count } 项
page_side_by_side = 并排查看
page_pin = 对比
page_pin_note = 固定这份源代码，再切换到其他学生
page_grid_keys = 方向键在成绩间移动，`Enter` 打开，`/` 搜索。
page_panel_keys = `j` `k` 下一位、上一位学生 · `h` `l` 切换题目 · `p` 固定这份源代码以便对比 · `Esc` 关闭
page_shared = { $kind ->
    [output] 错误输出相同
    [exception] 异常及其位置相同
    [compiler] 编译错误相同
    [exit] 只有退出码不对
   *[message] 第一处不同之处相同
}
page_feedback = 评测反馈
page_students = 学生
page_student = 学生
page_problem = 题目
page_total = 总分
page_mean = 平均分
page_median = 中位数
page_due = 截止时间 { $time }
page_attention = 需要处理
page_notes = 备注
page_changes = 成绩变动
page_no_changes = 成绩没有变动。
page_before = 之前
page_after = 现在
page_why = 原因
page_marks = 成绩
page_search = 按学号、姓名或结果搜索
page_everyone = 全部学生
page_only_open = 待复核或未能评测
page_only_missing = 有未提交的题
page_only_late = 有迟交
page_nobody_fits = 没有符合条件的学生。
page_off_roster = 不在名单上
page_charts = 统计
page_distribution = 总分分布
page_histogram_bar = { $points } 分起：{ $of } 人中有 { $count } 人
page_pass_rate = 各测试点通过率
page_pass_rate_bar = { $test }：{ $of } 人中 { $count } 人通过
page_hardest = 最难：{ $test }（{ $percent }%）
page_same_failures = 错法相同
page_same_failures_note = 同组学生未通过的测试点相同，且错误输出相同，或同样的代码抛出同样的异常，可以给整组写同一条评语。
page_failed_tests = 未通过的测试点（{ $count } 个）：{ $tests }
page_members = { $count } 人
page_copy_names = 复制名单
page_no_groups = 没有。
page_close = 关闭
page_previous = 上一位学生
page_next = 下一位学生
page_machine = 评测机：{ $name }（{ $cpu }），{ $sandbox ->
    [on] 沙箱已开启
   *[off] 沙箱未开启
}。
page_timed_on = 评测机 { $machine }
page_state = { $state ->
    [missing] 未提交
    [review] 待人工复核
   *[unjudged] 未能评测
}
page_state_note = { $state ->
    [missing] 没有找到这道题的提交。
    [review] 这份提交需要老师先看一下，不是零分。
   *[unjudged] 评测未能完成，原因不在程序本身，不是零分。
}
page_severity = { $severity ->
    [error] 待处理
    [warning] 请留意
   *[note] 备注
}
page_text_title = { $kind ->
    [command] 命令行参数
    [input] 输入
    [expected] 期望输出
    [dialogue] 交互记录
    [stderr] 标准错误输出的末尾
    [refused] 被沙箱拒绝的操作
   *[output] 实际输出
}

feedback_send_source = { $name } 是编译好的程序，请提交它的源文件
feedback_no_source = { $name } 不是已知语言的源文件，请提交程序的源代码
feedback_empty_file = { $name } 是空文件，请重新提交
feedback_unreadable_file = { $name } 无法读取，请重新提交

## Deductions, as a student reads them

deduction_title = 因{ $what }扣 { $points } 分（得分的 { $percent }%）
deduction_for_rules = 违反题目规定
deduction_for_warnings = 编译器警告
deduction_for_leaks = 内存泄漏或内存错误
deduction_in_brief = { $title }：{ $reason }
deduction_at_line = { $file } 第 { $line } 行：{ $reason }
deduction_total = 已扣 { $points } 分

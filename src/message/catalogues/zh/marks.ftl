## Points that a person gives

manual_overruled = 已有一行给定了整道题的成绩，所以人工评分不再另加
    .advice = 请把人工评分算进那个成绩，并清空人工评分的那几行
manual_missing = 有 { $count } 名学生的 `{ $name }` 还没有人工评分：{ $ids }{ $more ->
    [0] { "" }
   *[other] { " " }及另外 { $more } 人
}
    .advice = 请在 adjustments.csv 中为每人写一行，problem 一列填 `{ $name }`，mark 一列填 0 到 { $most } 的分数
marks_late_days_unknown = 这份作业迟交的天数不明，暂按一天扣分
    .advice = 请在 matches.csv 中填上天数
manual_needs_mark = 人工评分要直接给分，不能加减分
    .advice = 请把分数填在 mark 一列，change 一列留空
manual_out_of_range = { $name } 的人工评分不在 0 到 { $most } 之间
    .advice = 额外加分请另写一行，对整道题加分
manual_given_twice = 前面已有一行给过这项人工评分
    .advice = 请只保留一行
manual_awaited = { $name } 待人工评分
manual_given = { $name } 得 { $points } 分（满分 { $most }）
manual_given_since = { $name } 得 { $points } 分（满分 { $most }；{ $reason }）
page_manual_awaited = 尚未评分
manual_not_exported = 题目包无法包含 `manual` 规定的人工评分
    .advice = 如只想导出测试点，请删除 `manual`
languages_not_exported = 导出的题目包不会受 `languages` 的限制
    .advice = 请删除这一项后再导出，并在目标评测系统上限制语言

## Remedies that several messages share

-intake_name_it = 请在 matches.csv 中填上它对应的题目，不采用则填 `ignore`
-intake_name_student = 请在 matches.csv 中填上学生，或在 problem 一列填 `ignore`
-intake_give_id = 请在 matches.csv 中填上这名学生的学号
-intake_mark_it = 请向学生要源代码，或在 adjustments.csv 中直接给分
-intake_change_it = 如要改用这个文件，请在 matches.csv 中为它填上题目

## Reading a download

intake_cannot_read = 无法读取：{ $cause }
    .advice = 请检查它的权限
intake_archives_too_deep = 压缩包嵌套超过了 { $most } 层
    .advice = 如果文件没有问题，请手动解压
intake_entry_left_out = 压缩包中的这一项{ $reason }
    .advice = 请让学生重新提交
intake_link = 这是一个链接，而链接一律不会被打开
    .advice = 请把文件本身放到这里
intake_special_file = 这不是普通文件
    .advice = 请删除它
intake_folders_too_deep = 文件夹嵌套得太深
    .advice = 请把文件移到靠外的文件夹
intake_no_work = 这里没有找到任何学生的作业
    .advice = 每名学生应有一个文件夹或压缩包，或者文件以学生命名；其他目录结构请用 --pattern 说明
intake_pattern_unclosed = 有一个 `{ "{" }` 没有闭合
intake_pattern_unknown_field = 没有名为 `{ $name }` 的字段
intake_pattern_lacks_student = 其中必须有 { "{student}" } 或 { "{name}" }，如 "{ "{problem}/{student}" }-*.cpp"
intake_not_one_of_roster = `{ $id }` 不在名单上，或对应不止一名学生
intake_check_the_id = 请核对学号，并确认 --roster 指定的名单没有错

## Doubts about a file

intake_no_student = 从路径看不出是哪名学生的
    .advice = { -intake_name_student }
intake_not_in_pattern = 路径与 --pattern 不符
    .advice = { -intake_name_student }
intake_namesakes = 这个姓名可能指 { $students }
    .advice = { -intake_give_id }
intake_clues_disagree = 文件名指向 { $students }，无法确定是谁
    .advice = { -intake_give_id }
intake_unlisted_name = 学号是 { $students } 的，姓名却是 { $name }
    .advice = { -intake_give_id }
intake_unlisted_id = 姓名与 { $students } 相符，但学号 { $id } 不在名单上
    .advice = { -intake_give_id }
intake_two_accounts = 有两个账号都与 { $student } 同名
    .advice = { -intake_give_id }
intake_no_problem = 文件名对不上任何题目
    .advice = { -intake_name_it }
intake_no_problem_but_near = 文件名对不上任何题目（是 { $slug } 吗？）
    .advice = { -intake_name_it }
intake_unknown_position = 文件名对不上任何题目（指定 --assignment 后才能按字母或题号对应）
    .advice = { -intake_name_it }
intake_several_problems = 路径同时对得上 { $slugs }
    .advice = { -intake_name_it }
intake_several_files = 有 { $count } 个文件都对得上 { $slug }（{ $files }）
    .advice = 请在 matches.csv 中为应计入的那个文件填上题目
intake_like_other_work = 看文件名像是别的作业，但 { $slug } 还没有文件
    .advice = { -intake_name_it }
intake_only_source_is_other_work = 这名学生只交了一个源文件，文件名却是另一道题的
    .advice = { -intake_name_it }
intake_only_a_copy = 看起来是无关文件，但也可能是 { $slug } 的程序
    .advice = { -intake_name_it }
intake_foreign_executable = 这是其他操作系统的可执行文件
    .advice = { -intake_mark_it }
intake_unknown_language = 认不出它是哪种编程语言
    .advice = 如果是程序，请在 matches.csv 中填上语言；如果不是，请在 problem 一列填 `ignore`
intake_looks_like_code = 它的内容像是程序
    .advice = 请在 matches.csv 中填上题目和语言，或填 `ignore`
intake_empty = 这是空文件
    .advice = { -intake_mark_it }
intake_no_program = 这名学生交的文件都不是程序
    .advice = 请打开看看，再在 adjustments.csv 中给分
intake_too_many_programs = 这名学生交了超过 { $most } 个程序
    .advice = 请在 matches.csv 中填上题目

## Why a problem awaits review

intake_doubt_about_file = { $name }：{ $cause }
intake_may_be_meant = { $name } 可能是这道题的作业
intake_may_be_later = { $name } 可能是较晚的一次提交
intake_may_be_theirs = { $file } 可能是这名学生的
intake_may_be_under_group = 这名学生的作业可能是以小组名或匿名代号提交的

## Why a file is this student's

intake_owner_corrected = 学生由你指定
intake_owner_clues = 按{ $clues }确定学生
intake_clue_id = 学号
intake_clue_name = 姓名
intake_clue_account = 平台编号
intake_clue_pair = { $first }和{ $second }
intake_owner_group = 按名单算给 { $name } 的全体成员
intake_owner_unknown_group = { $name } 的一名成员
intake_owner_path = 按路径确定学生

## Why a file counts, or does not

intake_reason_only_problem = 只有这一道题
intake_reason_number_in_name = 文件名中有题号
intake_reason_number_in_path = 路径中有题号
intake_reason_named = 文件以题目命名
intake_reason_name_in_path = 路径中有题目名
intake_reason_helper_named = 它的辅助文件以题目命名
intake_reason_pattern = 按 --pattern 确定题目
intake_reason_corrected = 题目由你指定
intake_reason_helper = 有程序用到它
intake_reason_superseded = { $later } 是较晚的提交
intake_reason_duplicate = 与 { $twin } 相同
intake_reason_build_product = 已有源文件，这是可执行文件
intake_reason_other_corrected = 你指定了计入 { $winner }
intake_reason_other_is_source = { $winner } 的文件名才像源文件
intake_reason_accessory = 这个文件的名字像是测试程序或旧版本，所以计入 { $winner }
intake_reason_starts_no_program = 这个文件没有程序入口，所以计入 { $winner }
intake_reason_other_is_named = { $winner } 以题目命名
intake_reason_spare = 它对不上任何题目，而每道题都已有文件
intake_reason_other_problem = 属于这次不批改的题目
intake_reason_other_week = 编号是另一次作业的
intake_reason_ignored = 你指定了不采用
intake_reason_test_account = 来自课程的测试账号
intake_reason_not_a_program = 不是用已知的编程语言写的
intake_reason_no_code = 其中没有代码
intake_reason_receipt = 平台自带的文件
intake_reason_copy = 隐藏文件或编辑器的备份
intake_reason_in_tool_folder = 位于工具生成的文件夹中
intake_reason_made_by_tool = 工具生成的 { $count } 个文件
intake_counts_instead = 计入的是 { $winner }
intake_passed_over = { $cause }
    .advice = { -intake_change_it }

## Remarks on a student or on the class

intake_unknown_group = { $who } 没有文件，而下载的作业中有些名字无法按名单对应到学生
    .advice = 请改用平台导出的名单，或在名单中加一列“小组”，或在 matches.csv 中填上学生
intake_nothing_handed_in = { $who } 没有交作业
    .advice = 如有补交，请放入文件后重新运行；也可以在 adjustments.csv 中给分
intake_names_merged = 已把 { $other } 当作 { $who }
    .advice = 如果是两名学生，请在 matches.csv 中填上各自的学号
intake_not_on_roster = { $who } 不在名单上
    .advice = 请把这名学生加入名单，或在 matches.csv 中填上正确的学号
intake_not_on_roster_but_near = { $who } 不在名单上（是 { $other } 吗？）
    .advice = 请把这名学生加入名单，或在 matches.csv 中填上正确的学号
intake_draft = { $who } 的作业还是草稿，仍照常评测
    .advice = 如不想计入，请在 matches.csv 的 problem 一列填 `ignore`
intake_papers = { $more ->
    [0] { $who } 还交了 { $files }
   *[other] { $who } 还交了 { $files } 及另外 { $more } 个文件
}
    .advice = 如要评测这类文件，请在 matches.csv 中填上题目和语言
intake_other_work = { $who } 没有 { $missing } 的文件，而这些文件被当作别的作业，未予采用：{ $files }
    .advice = 如果其中有这道题的，请在 matches.csv 中填明
intake_nobodys_paper = 这不是程序，也看不出属于哪名学生，所以未予采用
intake_other_problems = 有 { $count } 个文件属于题库中的其他题目，未予采用
    .advice = 加 --dry-run 可以列出它们
intake_idle_correction = 下载的作业中没有文件 `{ $file }`，所以这处修改不起作用
    .advice = 请改正或删除这一行
intake_zeros_lost = 有文件写的学号是 { $id }，成绩却记在 { $short } 名下
    .advice = 如果是名单丢了学号开头的 0，请重新导出名单

## What judging shows about the matching

intake_tie_settled = { $files ->
    [1] 这个文件得 { $score } 分，所以计入
   *[other] 这个文件得 { $score } 分，其他对得上的文件得分也一样，所以计入它
}
intake_scores_elsewhere = { $name } 在这道题得 0 分，在 { $slug } 却能得 { $score } 分
intake_with_this_helper = 这份 { $name }
intake_earlier_copy_scores = 用较早的那份得 { $score } 分
intake_counting_file_scores = 现在计入的 { $name } 得 { $score } 分
intake_no_file_counts = 现在没有计入任何文件
intake_would_score_on = 若采用 { $subject }，{ $slug } 可得 { $score } 分，而{ $against }
intake_would_score = 若采用 { $subject }，可得 { $score } 分
intake_would_score_more = 若采用 { $subject }，可得 { $score } 分，而{ $against }
intake_remedy_give_id = { -intake_give_id }
intake_remedy_name_it = { -intake_name_it }
intake_remedy_ignore_copy = 请在 matches.csv 中为不计入的那份填 `ignore`
intake_remedy_name_or_mark = 请在 matches.csv 中填上它对应的题目，或在 adjustments.csv 中给分
intake_typed_text = （在平台上直接输入的文字）
intake_reason_settled = 已由评测结果或你给定的成绩解决：{ $reason }

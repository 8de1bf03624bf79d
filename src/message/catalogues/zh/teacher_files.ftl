## matches.csv

matches_bad_lateness = 从 `{ $text }` 看不出迟交了多久
    .advice = 请填“是”“否”或整数天数
matches_columns_missing = `file`、`student` 和 `problem` 三列不全
    .advice = 请恢复列标题，或删除这个文件重新生成
matches_corrected_twice = `{ $file }` 在这一行和第 { $line } 行都被修改了
    .advice = 每个文件请只保留一行
matches_text_moved = 写在 `status` 或 `reason` 中的文字不起修改作用，已移到 `{ $column }` 一列
    .advice = 修改请填在 student、problem、late 和 language 各列
matches_retyped = `{ $problem }` 被看作是表格软件把 `{ $original }` 自动改成的
    .advice = 如果这是你的修改，请再改一次
matches_no_such_file = 没有这个文件
matches_review = 待复核：{ $doubt }

## Either sheet, changed behind a run

teacher_file_saved_meanwhile = 这个文件在运行期间被保存过
teacher_file_other_encoding = 这个文件其实是 { $encoding } 编码，可以用 --encoding 指明
teacher_file_not_followed = { $cause }；你的修改已保留，重新运行后生效
teacher_file_kept = 这个文件已改存为 UTF-8 编码的 CSV；你保存的原文件另存为 { $name }

## adjustments.csv

adjustments_no_longer_read = 上次运行读取了这个文件，这次没有
    .advice = 如要保留其中的成绩，请用 --adjustments 指定它
adjustments_gone = 上次运行读取过这个文件，现在它不见了
    .advice = 请用 --adjustments 指定它
adjustments_penalty_unknown = { $student } 迟交的 { $problem } 不再有人工给定的成绩，而分片报告中没有它的迟交扣分
    .advice = 请重新运行各分片
adjustments_nothing_to_change = 还没有成绩，无法加减分
    .advice = 请改为在 mark 一列直接给分
adjustments_only_in_shards = 分片报告调整了 { $student } 的 { $problem }，现在已没有对应的行；重新运行各分片之前，这项调整仍然有效
adjustments_total_only_in_shards = 分片报告调整了 { $student } 的总分，现在已没有对应的行；重新运行各分片之前，这项调整仍然有效
adjustments_columns_missing = 必须有 `student`、`problem`、`reason` 三列，以及 `mark` 或 `change`
    .advice = 请把列标题写成 student、problem、mark、change、reason，或学号、题目、成绩、加减分、理由
adjustments_tab_not_read = 没有成绩调整的列标题，所以没有读取这张工作表
adjustments_not_graded = 这次不批改 { $slug }，所以这一行不起作用
adjustments_name_unknown_here = `{ $name }` 不是题目的文件夹名或标题，所以只有各分片读到过这一行，它才有效
    .advice = 请在题库文件夹中合并，或改填题目的文件夹名
adjustments_no_student = 这一行没有填学生
    .advice = 请填上学号；备注请写在列标题上方
adjustments_not_one_of_class = `{ $id }` 不在本班，或对应不止一名学生
adjustments_mark_or_change = 每一行要么给定成绩，要么加减分
    .advice = mark 和 change 两列请填且只填一列
adjustments_out_of_range = 成绩不在 0 到 { $most } 之间
    .advice = 加分或扣分请填在 change 一列
adjustments_set_twice = 前面已有一行给定了这项成绩
    .advice = 请只保留一行
adjustments_no_reason = 这一行没有填理由
    .advice = 请填上；学生会看到它

## The roster

roster_no_headings = 没有哪一列的列标题像是学号或姓名
    .advice = 请把列标题写成“学号”和“姓名”，或 `id` 和 `name`
roster_empty = 名单中没有学生
    .advice = 请确认文件没有选错
roster_row_skipped = 没有把 `{ $text }` 当作学生
    .advice = 如果是学生，请补上学号
roster_delay_unread = 这一行的状态写着迟交，但名单的格式与 Moodle 的评分工作表不同，因此不会据此把任何人记为迟交
    .advice = 请重新下载评分工作表，不要移动列或添加行；或者在 matches.csv 的 `late` 列填写迟交天数
roster_several_lines = 学号或姓名的单元格里有换行
    .advice = 每行请只写一名学生
roster_twice_without_id = `{ $name }` 出现了两次，又没有学号
    .advice = 请分别填上学号
roster_no_name = （无姓名）
roster_id_twice = 学号 { $id } 同时分给了 { $first } 和 { $second }
    .advice = 请改正其中一个
roster_id_rounded = 学号 `{ $id }` 的末几位已经丢失
    .advice = 请重新导出名单，不要用 Excel 另存为 CSV，它会把长数字四舍五入

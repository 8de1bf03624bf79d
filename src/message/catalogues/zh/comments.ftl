## comments.csv

comments_columns_missing = `student`、`problem`、`comment` 这三列不全
    .advice = 请把各列的标题写成 student、problem、comment、points、file、line
comments_no_text = 这一行没有评语
    .advice = 请写上评语，学生会看到它
comments_no_problem = 这一行没有写题目
    .advice = 请写上评语针对的题目
comments_bad_line = `{ $text }` 不是行号
    .advice = 请填从 1 开始的整数，或者留空
comments_only_in_shard = 分片中有一条带分数的评语不在 comments.csv 里，已不再计入
    .advice = 如果不是你删掉的，请从批改该分片时所用的 comments.csv 中把那一行复制过来
comments_outdated = 有 { $count } 条评语写于这份作业改动之前，其加减分仍然有效
    .advice = 请在 `judge review` 或 comments.csv 中逐条保留或删除
comments_nothing_to_change = 还没有成绩，评语的加减分暂不生效
    .advice = 请先处理疑问，或直接给定成绩
comments_changed = 评语的加减分从 { $before } 分变为 { $after } 分
comments_points = 评语加减分 { $points }
comments_save_as_csv = 请另存为 comments.csv，并删除这个工作簿

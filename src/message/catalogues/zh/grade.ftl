grade_no_sandbox = 这个内核没有 Landlock，学生的程序可以读取和修改你的文件
    .advice = 请查看 `judge doctor`；如果愿意承担这个风险，请加上 --sandbox off
grade_no_download = 没有这个文件夹
    .advice = 请指定下载的作业，如 `judge grade hw3.zip`
grade_shard_done = 分片 { $index }/{ $count }：{ $judged } 份提交。用 `judge merge` 合并后得到成绩。
grade_reference_fails = 标程自己在测试点 `{ $test }` 上的结果是 { $verdict }，{ $problem } 的成绩可能有误
    .advice = 公布成绩前请先运行 `judge check`

progress_publishing = 正在写入结果
publish_fill_needs_out = --fill 会把成绩填进表格的副本
    .advice = 请用 --out DIR 指定保存位置
publish_done = 结果已写入 { $folder }，请打开其中的 report.html。
grade_cancelled = 已取消

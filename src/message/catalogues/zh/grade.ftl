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

output_in_use = 另一个 judge 正在往这里写入结果
    .advice = 请等它结束
output_other_assignment = 这个文件夹里存的是 { $problems } 的成绩
    .advice = 请用 --out 为每次作业各指定一个文件夹
output_stale_copy = 这个副本里是旧的成绩，已删除
    .advice = 请加上 --fill 重新生成
output_edited = 这个文件被手动改过，已另存为 { $kept }
    .advice = 请把重新批改后仍要保留的成绩写进 adjustments.csv
output_is_download = --out 指定的就是作业所在的文件夹
output_in_download = --out 指定的文件夹在作业之中，里面可能有学生的提交
output_round_download = 作业所在的位置正是 --out 存放反馈页的地方
output_own_folder = 请为结果单独指定一个文件夹，如 --out results
output_given_as_download = 这个文件夹曾被 --out 指定过，里面是批改结果
    .advice = 如果它就是作业所在的文件夹，请把 { $ledger }、feedback/ 以及成绩单和报告移走

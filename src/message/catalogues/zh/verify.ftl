verify_program_fails = { $name } 的评测结果是 { $verdict }：{ $why }
verify_program_fails_several = { $name } 的评测结果是 { $verdict }（另有 { $more } 个测试点未通过）：{ $why }
verify_correct_or_move = 如果是该程序有错，请改正或把它移走

verify_needs_repository = --changed 只能在 git 仓库中使用
verify_unknown_revision = git 找不到版本 `{ $revision }`
    .advice = 请先拉取它，CI 任务需要完整的历史（`fetch-depth: 0`、`GIT_DEPTH: 0`）
verify_cannot_run_git = 无法运行 git：{ $cause }
    .advice = 请安装 git，或去掉 --changed
verify_git_says = git 报告：{ $said }

verify_answer_written = 这个答案由标程生成
verify_lock_updated = 共 { $tests } 个生成的测试点：新增 { $new } 个，改动 { $changed } 个，删除 { $gone } 个
    .advice = 请把这个文件提交到版本库
verify_answer_changed = 测试点 `{ $name }` 的输入没变，答案却变了
    .advice = 请确认标程是正确的
verify_tests_written = 已将 { $tests } 个测试点写入 { $folder }

verify_bound_in_group = { $label }（子任务 `{ $group }`）
verify_in_generated_test_at_line = 生成的测试点 `{ $test }` 第 { $line } 行：{ $fault }
verify_in_generated_test = 生成的测试点 `{ $test }`：{ $fault }
verify_fault_in_group = { $fault }（子任务 `{ $group }`）
verify_validator_refuses = 未通过校验器 { $validator }：{ $message }
verify_program_skipped = 没有运行该程序：{ $cause }
verify_foreign_package = 这是 { $format } 格式的题目包，judge 不会改写它
    .advice = 请用该格式自己的工具来修改

verify_untidy_byte_order_mark = 文件以 BOM 开头
verify_untidy_not_utf8 = 文件不是 UTF-8 编码
verify_untidy_carriage_returns = 换行符是 CR 或 CRLF
verify_untidy_ctrl_z = 文件末尾有 Ctrl-Z
verify_untidy_trailing_blanks = 行末有多余的空白
verify_untidy_spacing = 各个值之间不是恰好一个空格
verify_untidy_no_final_break = 最后一行末尾没有换行
verify_untidy_empty_last_lines = 文件末尾有空行

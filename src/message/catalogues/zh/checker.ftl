checker_no_answer = 这个测试点没有答案
checker_not_a_dialogue = 交互题评测的是交互过程，而不是一份输出
checker_correct_answer = 请改正答案，或换用别的检查器
checker_rejected = 检查器不接受这份输出
checker_partly_right = 部分正确（{ $percent }%）
checker_partly_right_because = 部分正确（{ $percent }%）{ $reason }
checker_without_ok = 检查器的退出码是 0，但该评测系统要求它的标准错误输出以 `ok ` 开头

checker_fault = 检查器{ $cause }
    .advice = 无论程序输出什么，检查器都必须给出结果，请改正检查器或该测试点的文件
interactor_fault = 交互器{ $cause }
    .advice = 无论程序输出什么，交互器都必须给出结果，请改正交互器或该测试点的文件

checker_share_out_of_range = 给了该测试点 { $percent }% 的分数，不在 0 到 100% 之间
checker_exited_with_zero = 以退出码 0 结束，而 42 才表示接受，43 表示不接受
checker_wrote_no_score = 在分数文件中写的不是分数，而是 `{ $word }`
checker_printed_no_score = 输出的不是分数，而是 `{ $word }`
checker_wrote_no_number = 没有在 { $name } 中写入数字
checker_score_required = 没有写 score.txt，而 `validation: custom score` 要求必须写
checker_two_scores = 同时写了 score.txt 和 score_multiplier.txt
checker_score_with_rejection = 不接受这份输出，却又给了分数
checker_score_in_pass_fail = 给一个只判通过与否的测试点打了分
checker_pass_after_rejection = 不接受这份输出，却又要求再运行一轮
checker_pass_beyond_limit = 要求运行第 { $pass } 轮，超过了题目规定的 { $limit } 轮

dialogue_no_pipe = 无法创建管道：{ $cause }
dialogue_lost = judge 丢失了一次交互的结果
dialogue_both_waited = { $failure }；交互器也在等待，请在每输出一行后刷新缓冲区
dialogue_solution_rejected = 交互器不接受这份解法：{ $why }
    .advice = 请改正交互器或解法
dialogue_in_pass = 第 { $pass } 轮：{ $message }
dialogue_pass_heading = （第 { $pass } 轮）
dialogue_gap = ……省略 { $count } 行……
dialogue_empty = （双方都没有输出）

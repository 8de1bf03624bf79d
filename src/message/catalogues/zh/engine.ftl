engine_no_tests = 这道题没有测试点
engine_at_place = { $place }：{ $cause }
engine_not_built = 程序没有编译出来
engine_lost_submission = judge 丢失了这份提交的结果
engine_decide_whether_it_counts = 请决定是否计分
engine_no_landlock = 当前内核不支持 Landlock，程序运行时虽有资源限制，却可以读取和修改你的文件
    .advice = 请查看 `judge doctor`
engine_small_stack = 本系统的栈最大只有 { $size }，递归较深的程序可能崩溃
    .advice = 请调高 `ulimit -Hs`
engine_guessed_sources = { $files }{ $more ->
    [0] { "" }
   *[other] { " " }及另外 { $more } 个文件
}：{ $note }
engine_untimed = 时间限制要根据正确解法的用时推算，但没有一份能够计时（{ $why }）
    .advice = 请先解决这个问题，或把以秒为单位的时间限制写入名为 .timelimit 的文件
engine_none_finishes = 都没有运行完

engine_points = 得 { $points } 分
engine_no_score = 没有分数
engine_ask_encoding = 测试数据没有注明编码：按 { $guess } 读取时该程序{ $own_points }，按 { $encoding } 读取时{ $points }
    .advice = 请在 problem.toml 中写明编码，如 encoding = "gbk"
engine_ask_which_file = 另一个文件与 { $name } 定义了相同的函数；用 { $name } 得 { $own_points } 分，用另一个得 { $points } 分
    .advice = 请删除不该用的那个文件，或把它标为 `ignore`
engine_ask_data_file = 程序打开了一个随它一起提交的文件；有该文件时得 { $points } 分，没有时得 { $own_points } 分
    .advice = 如果程序是用它代替输入，请把该文件标为 `ignore`；否则请直接给分

run_used_too_much_memory = 使用了 { $used } 内存{ $is_stack ->
    [true] ，其中大部分是栈（是否无限递归？）
   *[false] { "" }
}；限制为 { $limit }
run_asked_too_much_memory = 申请的内存超过了可用的量；限制为 { $limit }
run_printed_too_much = 输出超过了 { $limit } 的限制
run_stopped_for_time = CPU 用时达到 { $cpu } 后被终止；限制为 { $limit }
run_took_too_long = CPU 用时 { $cpu }；限制为 { $limit }
run_idle_too_long = 实际用时超限：休眠或等待了 { $wall }，CPU 用时只有 { $cpu }；限制为 { $limit }
run_crowded_out = 程序{ $ending }
    .advice = 请释放一些内存、调低 -j 后重新运行
run_library_missing = 本机缺少一个库：{ $line }
    .advice = 请让学生提交源代码
run_output_cut_short = 程序的输出文件可能不完整
run_output_not_held = 无法保存程序的输出：{ $cause }
    .advice = 请释放一些内存
run_output_unreadable = 无法读取程序的输出：{ $cause }

tool_ending = { $ending }：{ $words }
tool_said_nothing = 没有任何错误信息
tool_does_not_compile = 无法通过编译：{ $error }
    .advice = 请改正
tool_get_testlib = 请从 https://github.com/MikeMirzayanov/testlib 获取 testlib.h，放在这个文件旁边，或放进 judge.toml 中 `include` 列出的文件夹
tool_try_newer_compiler = 请改正；如果它在题目包原来的评测系统上能编译，请安装更新的编译器
tool_not_built = 无法编译
tool_language_unknown = 没有内置 `{ $name }` 这种语言
    .advice = 请在 judge.toml 的 [languages.{ $name }] 下定义它
tool_validator_fault = 校验器{ $cause }
    .advice = 请改正校验器
tool_validator_exited_with_zero = 以退出码 0 结束，而表示合法的退出码是 { $valid }
tool_named_ending = { $name } { $ending }
tool_generator_failed = 生成测试点 `{ $test }` 时，生成器{ $ending }：{ $words }
    .advice = 请改正生成器或它的参数
tool_test_not_made = 无法生成测试点 `{ $test }`：{ $cause }
tool_no_reference = 没有标程，无法为测试点 `{ $test }` 生成答案
    .advice = 请添加 reference.cpp 之类的标程
tool_answer_rests_on_guess = 测试点 `{ $test }` 的输入编码只能靠猜，据此生成的答案不可靠
    .advice = 请在 problem.toml 中写明编码，如 encoding = "gbk"
tool_reference_fails = 标程在测试点 `{ $test }` 上的评测结果是 { $verdict }：{ $why }
    .advice = 请改正标程或输入

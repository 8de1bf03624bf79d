cli_add_type_input = 请键入输入数据，然后另起一行按 Ctrl-D。
cli_add_answer_for_one = --answer 只能用于单个输入
    .advice = 请把每个答案存为 .ans 文件，放在对应的输入旁边
progress_auditing = 正在审查 { $problem }
progress_seconds = { $activity }（秒）
cli_save_use_out = 请改用 --out DIR，把这些输入存成文件
cli_check_unchanged = 自 { $revision } 以来没有题目改动过。
cli_cleaned = 已从 { $folder } 清除 { $size }
doctor_no_landlock = 这个内核没有 Landlock。需要 Linux 5.13 或更高版本，并且启动参数 `lsm=` 中含有 `landlock`；Docker 需要 23 或更高版本。gVisor 以及 Podman Desktop、Apple 的 `container` 等容器工具的内核，无论哪个版本都不支持它，请换用别的运行时或虚拟机。在此之前可以用 `--sandbox off`，这时程序只受资源限制
doctor_unknown_file_system = 在这种文件系统上，沙箱可能不让程序访问它自己的文件，WSL2 中的 Windows 盘和 Docker Desktop 的共享文件夹就是这样
    .advice = 如果某种语言不能用，请把 TMPDIR 设到本地磁盘，并把该语言也装在本地磁盘上
progress_trying = 正在试运行
doctor_machine_facts = { $cpu }，同时运行 { $jobs } 个程序，空闲内存 { $memory }
doctor_sandbox_on = 已开启（{ $guards }）
doctor_sandbox_off = 已关闭
doctor_machine = 机器
doctor_cache = 缓存
doctor_sandbox = 沙箱
doctor_heading_language = 语言
doctor_heading_attempt = 程序试图
doctor_not_installed = 未安装
doctor_broken = 无法使用
doctor_language_works = { $name }：{ $version }
doctor_guard_holds = 已被阻止
doctor_guard_fails = 未被阻止！
doctor_guard_untested = 在这台机器上即使没有沙箱也会失败
doctor_attempt = { $what }
doctor_guard = { $what }：{ $state }
cli_export_same_place = { $first } 和 { $second } 都会写到这里
    .advice = 请逐个导出，各用一个 --out
cli_export_already_package = { $problem } 已经是题目包
    .advice = 直接上传即可；只有文件夹中的原生格式题目才需要导出
cli_export_in_the_way = 这个位置已被占用，而且不是以前导出的内容
    .advice = 请用 --out 另选一个文件夹
cli_export_exists = 这个题目包已经存在
    .advice = 请用 --force 覆盖，或用 --out 另选一个文件夹
cli_export_not_rejudged = 未重新评测：{ $cause }
cli_export_heading_solution = 解法
cli_export_heading_here = 本地
cli_export_no_solution = 已写入 { $written }；没有可重新评测的解法
cli_export_none_moved = 已写入 { $written }；评测结果都没有变化
cli_export_moved = 已写入 { $written }；有 { $moved } 个评测结果变了
progress_generating = 正在生成
cli_gen_nothing_written = 没有写入任何文件
cli_gen_up_to_date = 所有测试点和答案都是最新的。
cli_init_exists = 这里已经是一个题库
    .advice = 用 `judge new` 添加题目，或用 `judge init --ci github` 添加 CI 文件
cli_init_next = 接下来：
cli_init_set_source = 要使用 CI，请把 CI 配置文件中的 JUDGE_SOURCE 设为 judge 的来源。
cli_init_hook = 用这条命令启用钩子：
cli_new_bad_name = `{ $name }` 不能用作题目名
    .advice = 请用普通的文件夹名，如 two-sum
cli_new_exists = 这个名字已经存在
    .advice = 请换一个名字
cli_new_next_for_suite =
    要把这道示例题改成自己的题目，请重写题面、标程、单元测试和 problem.toml，
    并替换 solutions/ 中的程序：ac/ 和 wa/ 表示其中的程序应得的评测结果。然后：
      cd { $folder }
      judge check
cli_new_next =
    这道示例题是求和。要改成自己的题目，请重写题面、标程和 problem.toml，
    删掉 tests/ 中的内容，并替换 solutions/ 中的程序：ac/、wa/ 和 tle/ 表示
    其中的程序应得的评测结果。然后：
      cd { $folder }
      judge add statement.md    # 添加题面中的样例；也可以指定输入文件
      judge gen                 # 生成 problem.toml 列出的测试点
      judge check
cli_file_written = 已写入
cli_files_written = 已写入：
cli_advice_label = 建议
cli_standard_output = 标准输出
progress_line = { $activity }：{ $done } / { $total }
progress_explaining = 正在分析原因
cli_run_no_reference = 这道题没有标程
    .advice = 请指定要评测的文件，或添加 reference.rs、reference.cpp 之类的标程
cli_run_unknown_test = 没有测试点 `{ $unknown }`
cli_see_check = `judge check` 会列出题目的所有错误
progress_judging = 正在评测
cli_stress_one_program = stress 一次只能对拍一个程序
    .advice = 请写成 `judge stress PROBLEM FILE`
cli_stress_open_quote = --args 中的引号没有闭合
    .advice = 请补上
cli_stress_no_generator = --args 是给生成器的参数，但没有生成器
    .advice = 请加上 --generator FILE
progress_stressing = 正在对拍
cli_stress_to_add = 要把它添加为测试点：
cli_watching = 正在监视文件改动；按 Ctrl-C 退出。
cli_bad_time_factor = 请给出 0.01 到 100 之间的数
cli_input_one_program = --input 只能显示一个程序的输出
    .advice = 请只指定一个文件
cli_input_no_report = --input 显示的是程序自己的输出，不是报告
    .advice = 请去掉 --format

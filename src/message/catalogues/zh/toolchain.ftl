toolchain_time_factor_out_of_range = { $name } 的 `time_factor` 不能是 { $time_factor }
    .advice = 请填 0.1 到 100 之间的倍数
toolchain_language_without_command = 语言 `{ $name }` 没有任何命令
    .advice = 请为它设置 `compile` 或 `run`，也可以都设置
toolchain_placeholder_unknown = 未知的占位符 `{"{"}{ $name }{"}"}`
toolchain_language_unknown = 未知的语言 `{ $name }`
toolchain_new_language_needs_command = 新增语言需要设置 `compile` 或 `run`；如果指的是内置语言，{ $choices }

toolchain_no_extension = 这个文件没有扩展名，也不是可执行文件
toolchain_extension_unknown = 没有哪种语言使用扩展名 .{ $extension }
toolchain_use_known_extension = 请使用 { $extensions } 之一，或在 judge.toml 中添加这种语言
toolchain_foreign_executable = 这是{ $kind }，无法在本机运行
    .advice = 请让作者提交源代码
toolchain_kind_other_processor = 为其他处理器编译的可执行文件
toolchain_kind_object_file = 目标文件或已损坏的可执行文件
toolchain_kind_windows = 一个 Windows 可执行文件
toolchain_kind_macos = 一个 macOS 可执行文件
toolchain_kind_java_class = 编译后的 Java 类或 macOS 可执行文件
toolchain_too_many_files = 程序的文件超过了 { $most } 个
    .advice = 请减少提交的文件

toolchain_tool_missing = { $language } 程序需要的 `{ $tool }` 没有安装
toolchain_install = 请安装它，或在 judge.toml 中设置 [languages.{ $language }]
toolchain_install_by = 请安装它（{ $how }），或在 judge.toml 中设置 [languages.{ $language }]
toolchain_install_either = { $first } 或 { $second }
toolchain_repair = 请修复它，或在 judge.toml 中设置 [languages.{ $language }]
toolchain_tool_fails = 它无法正常工作：{ $said }
toolchain_tool_fails_silently = 它无法正常工作，也没有给出原因
toolchain_tool_hangs = 它没有响应
toolchain_tool_cannot_start = 它无法启动：{ $cause }

toolchain_language_broken = { $language } 在本机无法使用，连正确的程序也会失败：{ $said }
toolchain_said_and_ended = { $said }（程序{ $ending }）
toolchain_ended = 程序{ $ending }
toolchain_repair_language = 请修复它的安装或 [languages.{ $language }] 的设置，可用 `judge doctor` 检验
toolchain_or_give_example = { $advice }。如果这些命令只适用于特定的程序，请在那里用 `example` 给出一个
toolchain_or_move_temporary_folder = { $advice }。沙箱可能不支持临时文件夹所在的文件系统，请把 TMPDIR 指向本地磁盘

toolchain_builds_library = 错误：编译出来的是库，而不是可以运行的程序
toolchain_compiler_ended = 错误：编译器{ $ending }（它的限制是：时间 { $time }，内存 { $memory }，文件 { $disk }）
toolchain_compiler_cannot_write = 编译器无法写入文件
toolchain_compiler_killed = 编译器被 judge 以外的程序终止，或一直得不到 CPU 时间
    .advice = 请释放一些内存、调小 -j，然后重新运行
toolchain_folder_forbids_programs = 这个文件夹里不允许运行程序
    .advice = 请把 TMPDIR 指向没有以 noexec 方式挂载的文件夹
toolchain_warm_up_stopped = 编译 { $language } 的标准库时，编译器{ $ending }
    .advice = 请重新运行；如果仍然如此，请查看 `judge doctor`

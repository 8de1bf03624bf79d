project_command_empty = `{ $key }` 是空的
    .advice = 请填写命令，或去掉这一项
project_run_builds = `run` 不能启动 { $tool }，因为运行测试点时不允许构建
    .advice = 请填写构建出的程序，如 "./calc"
project_run_is_no_shell = `run` 不经过 shell 执行
    .advice = 请只填写程序和它的参数
project_is_executable = 这是可执行文件，而这道题要求提交可以构建的项目
    .advice = 请让学生提交源代码
project_tool_missing = 构建这道题需要的 `{ $program }` 没有安装
project_install_tool = 请安装它（{ $how }）
project_tool_broken = { $tool } 在本机无法使用，连正确的项目也会失败：{ $said }
    .advice = 请修复它的安装，或改正 `flags`
project_command_missing = 构建需要的某个命令在本机不存在：{ $said }
    .advice = 请安装它、改正 `build`，或人工给定成绩
project_fault_unclear = 构建失败，原因也可能在题目自己的命令或文件：{ $said }
    .advice = 请添加标程以便判断，或人工给定成绩
project_program_missing = 错误：构建应当生成 `{ $wanted }`，但{ $count ->
        [0] 没有生成任何程序
       *[other] 生成的是 { $made }
    }
project_program_unclear = 构建{ $count ->
        [0] 没有生成任何程序
       *[other] 生成了 { $made }
    }，无法确定该运行哪一个
    .advice = 请在 problem.toml 中设置 `run`
toolchain_folder_empty = 这个文件夹里没有文件
    .advice = 请指定一个程序或它所在的文件夹
project_reason_only_one = 只有这一道题要求提交项目
project_build_file_missing = 没有 { $tool } 所需的 { $name }
    .advice = 请让学生补交，或人工给定成绩；如果不要求学生编写它，请把它放进 provided/
project_needs_library = 构建需要本机没有的库，而评测时不会下载任何东西：{ $said }
    .advice = 请安装它或把它放进 provided/，或人工给定成绩
project_needs_newer_java = 该项目是为 Java { $wanted } 编写的，无法用本机的 Java { $installed } 编译
    .advice = 请安装较新的 JDK，或人工给定成绩
project_name_in_other_case = 构建需要 `{ $name }`，而提交的文件名大小写与之不同；在 Windows 和 macOS 上则能找到它
    .advice = 请改正文件名后重新批改，或人工给定成绩

starter_project_build = 如何构建学生提交的文件夹，以及每个测试点运行哪个程序。
starter_project_make = 提交一个带有 Makefile 的文件夹，执行 `make` 应当生成程序 `sum`。
starter_project_cargo = 提交一个 Cargo 包，它应当生成程序 `sum`，且不依赖其他 crate。
project_step_refused = 沙箱拒绝了构建中的某一步：{ $said }
    .advice = 请查看构建文件，并人工给定成绩

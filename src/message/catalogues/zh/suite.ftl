suite_key_invalid = `suite` 应当是文件、文件夹、它们的列表或一个表
    .advice = 请写成 suite = "test_adder.py"，或 suite = {"{"} command = "...", results = "out.xml" {"}"}
suite_samples_alone = `samples` 用来指定单元测试中的用例，但这道题没有 `suite`
    .advice = 样例测试点的文件请放在 tests/sample/ 里
suite_needs_reference = 单元测试需要标程：用例列表由标程的运行结果确定
    .advice = 请在 problem.toml 旁边放一个标程，如 reference.py
suite_file_missing = 单元测试的 `{ $name }` 不存在
suite_path_outside = `{ $name }` 不是题目文件夹之内的路径
    .advice = 请从题目文件夹写起，不要用 `..`
suite_name_twice = 单元测试里有两个文件都叫 `{ $name }`
    .advice = 请给其中一个改名，或直接指定包含它们的文件夹
suite_too_many_files = 单元测试的文件超过了 { $most } 个
    .advice = 请只列出用例需要的文件
suite_too_many_cases = 单元测试有 { $count } 个用例，超过了 { $most } 个的上限
    .advice = 请让每个用例多测几组数据
suite_holds_solution = 单元测试里含有 `{ $name }`，它会顶替每个学生的代码
    .advice = 请不要把解法或初始代码放进单元测试
suite_framework_unknown = 这些文件不是 pytest、unittest、JUnit 或 Rust 的单元测试，或者混用了多种语言
    .advice = 其他框架请写成 suite = {"{"} command = "...", results = "out.xml" {"}"}
suite_excludes = 评测结果完全由 `suite` 决定，`{ $setting }` 不会起作用
    .advice = 请删去其中一个
suite_beside_tests = 这道题用单元测试评测，不会用到这个测试文件
    .advice = 请删去测试文件或 `suite`；如果用例要读取它，请把它列在 `suite` 里
suite_has_no_inputs = 用单元测试评测的题目只有用例，没有输入
    .advice = 请在单元测试里添加用例；`judge audit` 能指出它漏掉了哪些错误
suite_not_exportable = `suite` 无法导出：其他评测系统的题目包不支持单元测试
    .advice = 请改用输出结果的驱动程序和测试文件

suite_pytest_missing = `{ $python }` 没有安装 pytest
    .advice = 请安装：{ $python } -m pip install pytest，或 apt install python3-pytest
suite_library_missing = 没有安装 { $name }
    .advice = 请安装：apt install { $package }，或把它的 jar 包放进 problem.toml 旁边的 lib/

suite_reference_does_not_compile = 标程无法编译，因此无法列出用例：{ $first }
    .advice = 请改正标程
suite_does_not_compile_with_reference = 单元测试无法与标程一起编译：{ $first }
    .advice = 请改正，并确认 `module` 就是测试代码引用学生代码时用的名字
suite_fails_with_reference = 用标程运行时，单元测试在用例之外出错：{ $said } { $place }
    .advice = 请确认 `module` 就是测试代码引用学生代码时用的名字，并且 `suite` 列出了所需的全部文件
suite_reference_ends_early = 用标程运行时，单元测试在 { $cases } 个用例之后{ $ending }{ $has_said ->
        [true] ：{ $said }
       *[false] {""}
    }
    .advice = 请改正标程，或删去下一个用例
suite_command_fails = 用标程运行时，单元测试的命令{ $ending }，没有写出完整的 `{ $results }`{ $has_said ->
        [true] ：{ $said }
       *[false] {""}
    }
    .advice = 请确认所需工具已经安装，并且 `files` 列出了所需的文件
suite_has_no_cases = { $framework } 没有找到标程能运行的用例
    .advice = 请检查用例的名称，并确认它们没有全部被跳过
suite_reference_passes_none = 标程没有通过任何用例；`{ $name }` 的信息：{ $said }
    .advice = 请改正标程，并确认单元测试所需的文件齐全
suite_calls_no_submission = 单元测试既没有提到 `{ $module }`，也没有提到标程的任何类或文件，所以任何提交都可能通过
    .advice = 请把 `module` 设为单元测试调用学生代码时用的名称，并且不要把解法放进单元测试
suite_skipped_case_left_out = 标程跳过了 `{ $name }`{ $has_said ->
        [true] （{ $said }）
       *[false] {""}
    }，这个用例不参与评测，也不计分
    .advice = 请删去这个用例，或去掉跳过它的条件
suite_disabled_case_left_out = `{ $name }` 标记为停用，标程也通不过，因此不参与评测，也不计分：{ $said }
    .advice = 请删去或改正这个用例
suite_cases_switched_on = 有 { $count } 个用例带有 @Disabled、@Ignore 或 #[ignore] 标记，它们照常运行并计分
    .advice = 不该计分的用例请删去
suite_hidden_inseparable = 这些隐藏用例无法从运行样例所用的源代码中去除：{ $names }
    .advice = 同一个函数的用例请全部设为样例或全部隐藏，或把样例单独放在一个文件里
suite_samples_need_hidden = 去除隐藏用例后，样例无法运行：{ $cause }
    .advice = 请把样例单独放在一个文件里，并且不要依赖其他用例
suite_sample_unmatched = `samples` 中的模式 `{ $pattern }` 没有匹配任何用例
suite_group_unmatched = 子任务 `{ $group }` 的模式 `{ $pattern }` 没有匹配任何用例
suite_case_ungrouped = 用例 `{ $name }` 不属于任何子任务
    .advice = 请把它加入某个子任务的 `tests`

suite_does_not_compile = 测试代码无法与这份代码一起编译：{ $first }
suite_compiles_too_slowly = 测试代码与这份代码一起编译时超时
    .advice = 请在机器空闲时重新运行，或查看这份代码
suite_ended_early = 这个用例还没有结果，运行就结束了：程序{ $ending }
suite_case_not_found = 运行这份代码时，测试框架没有报告叫这个名称的用例
    .advice = 请人工给定成绩；如果用例名称里含有来自学生代码的值（例如参数），请给用例一个固定的名称
suite_namesake = 这份代码有自己的 `{ $name }`，而测试代码里的这个名称另有所指
    .advice = 请在副本里给它改名，再按结果给定成绩；或者给单元测试里的那个改名，或用完整名称导入它
suite_case_skipped = 这个用例被跳过了，不算通过
suite_case_failed = 这个用例没有通过
suite_output_withheld = 这个用例没有通过；它运行时用到了隐藏文件，所以不显示输出
suite_hint_does_not_fit = 测试代码无法与这份代码一起编译，请对照题目检查名称、参数和返回值类型

suite_mutant_missed = 程序改动后（{ $change }）仍能通过全部用例
    .advice = 如果这处改动确实是错误，请添加能发现它的用例
suite_framework_found = 已安装 { $name }
suite_doctor_heading = 单元测试
suite_doctor_installed = 已安装
suite_shell_missing = 没有安装运行单元测试命令所需的 `{ $shell }`

starter_suite_keys = 无论学生的文件叫什么，suite/ 里的用例都用 `adder` 这个名字引用它。
starter_suite_task = 编写下面的函数，返回给定的 1 到 100 个整数的和。
starter_suite_samples = 学生能看到这些用例及其失败的原因。它们不计分。
starter_suite_hidden = 这些用例平分本题的分数。学生只能看到评测结果。

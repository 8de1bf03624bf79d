## The keys `forbid`, `require` and `deduct`

construct_malformed = `{ $written }` 不是有效的规则
    .advice = 请写一个名称或关键字（如 "qsort"、"goto"），或写 "import 模块名"、"loop"、"recursion"
construct_misspelt = `{ $written }` 不是有效的规则
    .advice = 是否想写 `{ $nearest }`？
rules_contradict = `{ $rule }` 既被禁止又被要求使用
    .advice = 请从其中一个列表里删去它
deduct_not_a_share = 扣分须写成得分的百分比，范围是 "0%" 到 "100%"
    .advice = 请加上引号和百分号，如 "10%"
deduct_without_rules = 没有可据以扣分的规则
    .advice = 请添加 `forbid` 或 `require`
deduct_leaks_unmeasurable = 交互题和单元测试不能检测内存泄漏：检测要求每个测试点只对一份输入运行一次
    .advice = 请删去 `leaks`，或改用驱动程序调用学生的代码
manual_bad_name = `{ $name }` 不能用作人工评分项的名称
    .advice = 请给每一项起一个不重复且不含 `/` 的名称
manual_worth_nothing = `{ $name }` 的分值为 0，却会让所有成绩都待人工复核
    .advice = 请为它设置分值，或删去它
rules_not_exported = 题目包无法包含 `{ $key }`
    .advice = 删去 `forbid`、`require` 和 `deduct` 后可以只导出测试点

## Rules

rules_quoted = { " " }`{ $rule }`
rules_a_loop = 循环
rules_recursion = 递归
rules_forbidden = 本题禁止使用{ $what }
rules_required = 本题要求使用{ $what }，但程序没有使用
rules_unsure = 无法确定程序是否使用了{ $what }，因为{ $why }
rules_language_unread = 无法检查 { $language } 程序是否符合规则
rules_doubt_unread = 这一行无法解析
rules_doubt_opaque = 代码中的 `{ $code }` 可能会生成或调用别的代码
rules_doubt_conditional = 这一行只在特定条件下才会编译
rules_doubt_ambiguous = 看不出这里的 `{ $name }` 是否来自库
rules_doubt_only_imported = 这里导入了它，但没有发现用到它的地方
rules_doubt_unknown_callee = 看不出这次调用是否会回到它所在的函数
rules_doubt_jump = 用 `goto` 也能构成循环
rules_doubt_undeclared = 代码中没有声明，但这一行可能用到了它
rules_doubt_never_run = 这段代码似乎从未被调用

## Warnings and memory

deduct_warning = 编译器警告：{ $said }
deduct_warnings_unknown = 无法获取编译器警告：{ $cause }
deduct_warnings_crowded_out = 构建过程输出太多，无法读到全部警告
deduct_leak_here = 这里分配的内存没有释放
deduct_leak = 有内存没有释放，且已没有指针指向它
deduct_out_of_bounds = 读写越出了数组或内存块的边界
deduct_use_after_free = 使用了已经释放的内存
deduct_use_after_scope = 变量在其作用域结束后仍被使用
deduct_double_free = 同一块内存被释放了两次
deduct_bad_free = 释放内存的方式与获得它的方式不匹配
deduct_overlap = 复制的源区域与目标区域重叠
deduct_bad_access = 使用了不指向有效内存的指针
deduct_memory_unknown = 在测试点 { $test } 上未能完成内存泄漏和内存错误的检测
deduct_memory_not_built = 无法用 AddressSanitizer 构建或运行该程序：{ $cause }
deduct_source_gone = 无法再次读取源文件
deduct_awaits_review = { $doubts }。若无问题应得 { $most } 分，否则得 { $least } 分
    .advice = 请阅读程序，并在 adjustments.csv 中给定成绩
change_doubt_gone = 是否扣分已不再有疑问
change_deductions = 扣分从 { $before } 分变为 { $after } 分

## The author's own programs

rules_own_program_loses = 该程序{ $deduction }
    .advice = 请修改程序或规则；若有意让某个解法被扣分，请在 [solutions] 中写明它的 `score`
rules_own_program_unsure = 该程序的成绩将记为待人工复核：{ $doubt }
    .advice = 请消除这一原因，否则学生的成绩也可能因此待人工复核
rules_misspelt = `{ $word }` 不是已知的名称，这条规则可能什么也没有禁止
    .advice = 是否想写 `{ $nearest }`？若没有写错，请把 "misspelt-rule" 加入 `allow`
rules_unknown_word = `{ $word }` 被当作函数名或类型名，但它不是已知的名称，这条规则可能什么也没有禁止
    .advice = 若确实是名称，请写成 `{ $word }()`；若是头文件或模块，请写成 `import { $word }`
rules_foreign_word = 程序用的是 { $languages }，`{ $word }` 却是其他语言中的词，这条规则可能什么也禁止不了
    .advice = 请改成这些程序会用到的词；如果没有写错，请用 `languages` 列出这道题允许的语言
rules_reference_loses = 标程本身也{ $deduction }
    .advice = 学生可能正因同样的原因被扣分；请运行 `judge check { $problem }`

## `judge new --kind rules`

starter_rules_task = 输出 $n$ 个整数的和。请自己写循环求和。
starter_rules_lists =
    程序不得使用的和必须使用的内容。每一项是名称或关键字、"import 模块名"、"loop" 或 "recursion"。
    注释、字符串和学生自己写的同名函数都不算。
starter_rules_deduct = 按得分的百分比扣分。内存泄漏只检测 C 和 C++。
starter_rules_manual = 另加的人工评分，在 adjustments.csv 中填写。填写之前成绩都待人工复核。

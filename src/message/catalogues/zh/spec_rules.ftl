spec_no_element = 没有这个元素
spec_negative_factorial = 负数没有阶乘
spec_prime_too_large = `prime` 只接受小于 2^64 的数
spec_too_much_work = 这些规则在此输入上需要超过 2 亿步
spec_too_many_ways = 这个单词按带次数的分组切分的方式太多；请减少次数，或者不要让一个分支以另一个分支开头
spec_pattern_differs = { $name } 不符合模式 { $pattern }
spec_digits_differ = { $name } = { $token } 必须恰好有 { $digits } 位数字
spec_want_blank = 空格或行尾
spec_cell = 第 { $row } 行第 { $column } 列
spec_grid_not_connected = `{ $rule }` 不成立：{ $first }与{ $apart }之间没有路径

spec_no_answer = 标程没有给出答案，但描述要求 `require answer exists`
spec_answer_lacks_line = 答案中必须有 `{ $line }` 这一行
spec_answer_has_line = 答案中不能有 `{ $line }` 这一行
spec_program_rule_in_block = `{ $name }` 针对的是整个输入
    .advice = 把这条规则移到块的外面
spec_want_answer_rule = `answer exists`、`answer != "-1"` 或 `answer == "YES"`
spec_rule_needs_reference = 关于答案的规则需要由标程来判定
    .advice = 添加 `reference.cpp` 之类的文件
spec_rule_needs_validator = `require validator` 需要校验器程序
    .advice = 添加 `validator.py` 之类的文件
spec_no_input_passes = 生成的 { $tries } 个输入都不能用作测试点 `{ $test }`（最后一个：{ $fault }）
    .advice = 收紧该表的 `input`，使合格的输入更常见，或改用生成器程序

spec_pattern_too_long = 模式最长为 { $most } 字节
spec_group_unclosed = 这里应为 `)`
    .advice = 模式中的空格写作 `[ ]`，`#`、`&` 和 `"` 前面要加 `\`
spec_stray_pattern_sign = `{ $sign }` 在这里没有意义
    .advice = 用 `?` 或 `{"{"}1..n{"}"}` 表示重复，该符号本身写作 `\{ $sign }`
spec_bad_indices = `{ $name }` 在这里不能带 { $count } 个下标
    .advice = 它外面每有一层循环就写一个下标，最多两个；`if` 或 `one of` 中的值没有下标
spec_element_ahead = `{ $element }` 还没有读到
    .advice = 改为与前一个元素比较，或把规则放到循环之后
spec_letter_is_no_number = 字符只能与字符（如 "a"）比较或相减
spec_want_counter = 计数变量和规则，如 `i in 1..n: a[i] > 0`
spec_series_needs_loop = 只有一个参数的 `{ $name }` 需要数组，或 `repeat` 中的值
spec_series_has_counter = 这个 `{ $name }` 是边读入边计算的，因此不能使用计数变量
    .advice = 给它一个自己的计数变量，如 `sum(j in 1..n: a[j] == i)`
spec_one_word_counted = `distinct_count` 统计的是数组或 `repeat` 中的单词
    .advice = 统计一个单词中的字符请用 `distinct_letters`
spec_if_empty = 没有内容依赖这个条件：请缩进它下面的行
spec_else_without_if = 这个 `else` 前面没有缩进相同的 `if`
spec_constant_needs_let = 常量写作 `let N = 10^5`
spec_want_tuple = 括号中的字段及其个数，如 `(x: 1..9  y: 1..9)[n]`
spec_open_array_not_last = 没有个数的数组会占据该行剩余的部分
    .advice = 给出个数，或用 `until` 给出结束的单词
spec_array_end_not_one_word = 数组只能以一个单词结束，如 `a[1..100 until "0"]`
spec_grid_rows_open = 网格需要确定的行数
    .advice = 行数不定时，把一行写在 `repeat 1..100` 下面
spec_cannot_be_joined = `&` 只能连接单个的值和固定的单词，且都不能含空格
spec_modifier_needs_integers = `{ $keyword }` 需要整数范围
spec_bad_digits = `digits` 需要一个足以容纳整个范围的固定位数，且范围不能含负数
    .advice = 它应写在题目的描述中，而不是子任务的描述中
spec_cell_not_possible = 这些格子中有 `{ $name }` 不可能取到的
spec_no_grid = `{ $name }` 不是网格
    .advice = 请写成 `repeat` 中的单词，或 `g[n][m]`

spec_no_value_left = 规则没有给 { $name } 留下任何取值
spec_size_falls_short = { $got }，而 { $most } 看来是可能的
spec_not_largest = 只找到了不是最大的输入（{ $shortfall }）；障碍：{ $obstacle }
    .advice = 如果确实达不到，请在该表的 `input` 中写明；否则改用生成器程序
spec_misshapen = 没有找到形状为 `{ $shape }` 的输入（障碍：{ $obstacle }）
    .advice = 请确认数据范围允许这种形状的边
spec_nothing_to_shape = `shape` 要求描述中有树或图
    .advice = 用 `require tree(u, v)` 或 `require graph(u, v)` 之类的规则指明它的边
spec_shape_is_no_tree = 描述中只有树，而树不可能是 `{ $shape }` 这种形状
spec_shape_misplaced = `shape` 不能与 `style = "bounds"` 或生成器程序同用
spec_test_not_largest = 生成的测试点 `{ $test }` 保持 `tests.lock` 所记录的内容，但它不是最大的
    .advice = 要让它成为最大的，请删除其中对应的一行，再运行 `judge gen`

spec_export_untidy = 测试点 `{ $test }` 格式不整洁，因此由 `input` 生成的校验器会放过多余的空白
    .advice = 运行 `judge check --fix` 即可得到严格的校验器
spec_export_answer_rules = 由 `input` 生成的校验器不检查关于答案的规则
spec_export_one_validator = { $target } 只接受一个校验器，因此使用你的程序，而不是 `input` 描述

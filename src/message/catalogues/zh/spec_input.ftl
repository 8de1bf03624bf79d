spec_overflow = 结果超过 10^38
spec_division_by_zero = 除数为零
spec_negative_exponent = 指数为负
spec_no_previous = 没有前一个值

spec_too_few_edges = { $edges } 条边无法连通 { $vertices } 个顶点
spec_cycle_in_tree = 边 { $from } { $to } 构成了环，因此这不是一棵树
spec_not_connected = 图不连通：{ $first } 与 { $apart } 之间没有路径
spec_directed_cycle = 边 { $from } { $to } 在一个有向环上

spec_rounds = 重复次数 = { $count }
spec_sum_at_limit = { $name } = 其上限

spec_evaluation_fails = 无法求出 `{ $expression }`：{ $fault }
spec_below_range = { $subject }，小于下界 { $limit }
spec_above_range = { $subject }，大于上界 { $limit }
spec_beyond_largest = { $subject }，绝对值超过 10^37
spec_out_of_order = { $name } = { $value }，{ $is_lower ->
        [true] 小于
       *[false] 大于
    }前一个值 { $previous }：这些值必须有序
spec_rule_broken = `{ $rule }` 不成立
spec_with_values = { $fault }（{ $values }）
spec_this_word = 这个 { $name }
spec_self_loop = { $values } 是自环，但图必须是简单图
spec_repeated_edge = { $values } 是重边，但图必须是简单图
spec_repeated_value = { $values } 出现了两次，但各个值必须互不相同
spec_vertices_fail = 无法求出图的顶点范围：{ $fault }
spec_not_a_vertex = { $name } = { $value } 不是图的顶点
spec_bad_count = { $count } 不能作为个数
spec_no_permutation = { $name } 不是排列：缺少 { $missing }

spec_input_ends_early = 应读到{ $what }，但输入已经结束
spec_line_ends_early = 应读到{ $what }，但这一行已经结束
spec_unexpected_token = 应读到{ $what }，实际是 `{ $found }`
spec_want_value = 变量 { $name }
spec_want_fixed_word = 固定文本 `{ $words }`
spec_want_listed_word = 变量 { $name }（{ $words }）
spec_number_has_lookalike = { $fault }：其中有{ $found }
spec_want_input_end = 输入末尾
spec_letter_outside = { $name } 中的 `{ $letter }` 不属于 { $alphabet }

spec_not_an_integer = { $name } = { $token } 不是整数
spec_not_a_decimal = { $name } = { $token } 不是普通写法的十进制数
spec_leading_zero = { $name } = { $token } 有前导零
spec_too_many_digits = { $name } = { $token } 的位数过多
spec_negative_zero = { $name } = { $token } 是带负号的零
spec_decimals_differ = { $name } = { $token } 应有 { $wanted } 位小数，实际有 { $found } 位
spec_decimals_outside = { $name } = { $token } 应有 { $fewest } 到 { $most } 位小数，实际有 { $found } 位

spec_idle_rounds = 有个循环重复了一百多万次却什么也没有读入
spec_short_of_rounds = { $early_end }（应有 { $due } 项，只读到 { $done } 项）
spec_want_last_line = 结束行 `{ $last }`

spec_unsatisfied = 找不到符合输入描述的输入（最后遇到的障碍：{ $obstacle }）
    .advice = 如果这些规则确实能同时成立，请改用生成器程序
spec_bound_unreached = 找不到满足 { $bound } 的合法输入
spec_numbered_bound = { $position } 号边界
spec_search_gave_up = 搜索已放弃
spec_input_too_long = 输入会超过 { $mebibytes } MiB

spec_round_like_last_line = 某一轮的内容会与结束行相同
spec_range_empty = { $name } 必须在 { $low }..{ $high } 之内，而这个范围是空的

spec_no_such_graph = 不存在有 { $vertices } 个顶点、{ $count } 条边且符合要求的图

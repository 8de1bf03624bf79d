statement_with_advice = { $statement }；{ $advice }
joint_comma = 、
joint_and = { " 和 " }
joint_or = { " 或 " }
joint_semicolon = ；

count_tests = { $count } 个测试点

error_at_place = { $place }{ $cause }
suggest_nearest = 是不是想写 `{ $nearest }`？
suggest_none = 没有可选的项
suggest_some = 可选的有 { $names } 等
suggest_all = 可选的有 { $names }

allowed_finding = 已放行：{ $finding }
allow_unknown_code = `allow` 中的 `{ $code }` 不是可以放行的检查项

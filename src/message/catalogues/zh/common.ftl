statement_with_advice = { $statement }；{ $advice }
joint_comma = 、
joint_and = { " 和 " }
joint_or = { " 或 " }
joint_semicolon = ；

count_tests = { $count } 个测试点

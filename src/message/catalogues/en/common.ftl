statement_with_advice = { $statement }; { $advice }
joint_comma = { ", " }
joint_and = { " and " }
joint_or = { " or " }
joint_semicolon = { "; " }

count_tests = { $count ->
    [one] 1 test
   *[other] { $count } tests
}

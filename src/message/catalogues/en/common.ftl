statement_with_advice = { $statement }; { $advice }
joint_comma = { ", " }
joint_and = { " and " }
joint_or = { " or " }
joint_semicolon = { "; " }

count_tests = { $count ->
    [one] 1 test
   *[other] { $count } tests
}

error_at_place = { $place }{ $cause }
suggest_nearest = did you mean `{ $nearest }`?
suggest_none = there is none to choose from
suggest_some = choose from { $names }, ...
suggest_all = choose from { $names }

allowed_finding = allowed: { $finding }
allow_unknown_code = `allow` names no finding that can be allowed: `{ $code }`

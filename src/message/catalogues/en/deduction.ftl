## Deductions, as a student reads them

deduction_title = -{ $points } for { $what } ({ $percent }% of the score)
deduction_for_rules = breaking a rule
deduction_for_warnings = compiler warnings
deduction_for_leaks = leaks or memory errors
deduction_in_brief = { $title }: { $reason }
deduction_at_line = { $file }, line { $line }: { $reason }
deduction_total = { $points } deducted

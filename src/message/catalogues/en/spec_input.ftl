spec_overflow = the result is beyond 10^38
spec_division_by_zero = it divides by zero
spec_negative_exponent = the exponent is negative
spec_no_previous = there is no previous value

spec_too_few_edges = { $edges } edges cannot connect { $vertices } vertices
spec_cycle_in_tree = the edge { $from } { $to } closes a cycle, so this is no tree
spec_not_connected = the graph is not connected: no path joins { $first } and { $apart }
spec_directed_cycle = the edge { $from } { $to } lies on a directed cycle

spec_rounds = rounds = { $count }
spec_sum_at_limit = { $name } = its limit

spec_evaluation_fails = cannot work out `{ $expression }`: { $fault }
spec_below_range = { $subject }, below { $limit }
spec_above_range = { $subject }, above { $limit }
spec_beyond_largest = { $subject }, beyond 10^37
spec_out_of_order = { $name } = { $value }, { $is_lower ->
        [true] below
       *[false] above
    } the { $previous } before it: the values must be in order
spec_rule_broken = `{ $rule }` does not hold
spec_with_values = { $fault } ({ $values })
spec_this_word = this { $name }
spec_self_loop = { $values } is a loop, but the graph must be simple
spec_repeated_edge = { $values } repeats an edge, but the graph must be simple
spec_repeated_value = { $values } appears twice, but the values must be distinct
spec_vertices_fail = cannot work out the graph's vertices: { $fault }
spec_not_a_vertex = { $name } = { $value } is not a vertex of the graph
spec_bad_count = { $count } is no count
spec_no_permutation = { $name } is no permutation: { $missing } is missing

spec_input_ends_early = expected { $what }, but the input ends
spec_line_ends_early = expected { $what }, but the line ends
spec_unexpected_token = expected { $what }, found `{ $found }`
spec_want_value = { $name }
spec_want_fixed_word = `{ $words }`
spec_want_listed_word = { $name } ({ $words })
spec_number_has_lookalike = { $fault }: it has { $found }
spec_want_input_end = the end of the input
spec_letter_outside = { $name } holds `{ $letter }`, outside { $alphabet }

spec_not_an_integer = { $name } = { $token } is not an integer
spec_not_a_decimal = { $name } = { $token } is not a plain decimal number
spec_leading_zero = { $name } = { $token } has a leading zero
spec_too_many_digits = { $name } = { $token } has too many digits
spec_negative_zero = { $name } = { $token } is a zero with a minus sign
spec_decimals_differ = { $name } = { $token } must have { $wanted } decimals, not { $found }
spec_decimals_outside = { $name } = { $token } must have { $fewest } to { $most } decimals, not { $found }

spec_idle_rounds = over a million rounds of a loop read nothing
spec_short_of_rounds = { $early_end } after { $done } of { $due }
spec_want_last_line = the last line `{ $last }`

spec_unsatisfied = found no input that meets the description (last obstacle: { $obstacle })
    .advice = if its rules can all hold, use a generator program
spec_bound_unreached = found no valid input with { $bound }
spec_numbered_bound = bound { $position }
spec_search_gave_up = the search gave up
spec_input_too_long = the input would pass { $mebibytes } MiB

spec_round_like_last_line = a round would look like the last line
spec_range_empty = { $name } must lie in { $low }..{ $high }, which is empty

spec_no_such_graph = no such graph has { $vertices } vertices and { $count } edges

spec_no_element = there is no such element
spec_negative_factorial = a negative number has no factorial
spec_prime_too_large = `prime` takes numbers below 2^64
spec_too_much_work = the rules take over 200 million steps on this input
spec_too_many_ways = the word can be cut into the pieces of a counted group in too many ways; lower the count, or let no piece begin with another
spec_pattern_differs = { $name } does not fit the pattern { $pattern }
spec_digits_differ = { $name } = { $token } must have exactly { $digits } digits
spec_want_blank = a blank or the end of the line
spec_cell = row { $row }, column { $column }
spec_grid_not_connected = `{ $rule }` does not hold: no path joins { $first } and { $apart }

spec_no_answer = the reference gives no answer, but `require answer exists`
spec_answer_lacks_line = the answer must have the line `{ $line }`
spec_answer_has_line = the answer must not have the line `{ $line }`
spec_program_rule_in_block = `{ $name }` is about the whole input
    .advice = move this rule out of its block
spec_want_answer_rule = `answer exists`, `answer != "-1"` or `answer == "YES"`
spec_rule_needs_reference = a rule about the answer needs a reference to decide it
    .advice = add a `reference.cpp` or the like
spec_rule_needs_validator = `require validator` needs a validator program
    .advice = add a `validator.py` or the like
spec_no_input_passes = none of { $tries } generated inputs will do for the test `{ $test }` (the last: { $fault })
    .advice = tighten the table's `input` until such inputs are common, or use a generator program

spec_pattern_too_long = a pattern can be at most { $most } bytes long
spec_group_unclosed = expected `)`
    .advice = write a space in a pattern as `[ ]`, and put `\` before `#`, `&` and `"`
spec_stray_pattern_sign = `{ $sign }` means nothing here
    .advice = repeat a piece with `?` or `{"{"}1..n{"}"}`, and write the sign itself as `\{ $sign }`
spec_bad_indices = `{ $name }` does not take { $count } { $count ->
        [one] index
       *[other] indices
    } here
    .advice = give one for each loop round it, up to two; a value inside `if` or `one of` has no index
spec_element_ahead = `{ $element }` has not been read yet
    .advice = compare with the element before, or put the rule after the loop
spec_letter_is_no_number = a letter can only be compared with a letter, such as "a", or subtracted from one
spec_want_counter = a counter and a rule, as in `i in 1..n: a[i] > 0`
spec_series_needs_loop = `{ $name }` of one value needs an array, or a value inside `repeat`
spec_series_has_counter = this `{ $name }` is worked out while the input is read, so it cannot use a counter
    .advice = give it a counter of its own, as in `sum(j in 1..n: a[j] == i)`
spec_one_word_counted = `distinct_count` counts the words of an array or a `repeat`
    .advice = the letters of one word are counted by `distinct_letters`
spec_if_empty = nothing depends on this condition: indent the lines under it
spec_else_without_if = this `else` follows no `if` with the same indentation
spec_constant_needs_let = write a constant as `let N = 10^5`
spec_want_tuple = fields in brackets and their count, such as `(x: 1..9  y: 1..9)[n]`
spec_open_array_not_last = an array without a count takes the rest of its line
    .advice = give it a count, or a last word with `until`
spec_array_end_not_one_word = an array ends with one word, as in `a[1..100 until "0"]`
spec_grid_rows_open = a grid needs its number of rows
    .advice = for any number of them, put one row under `repeat 1..100`
spec_cannot_be_joined = `&` joins single values and fixed words, none of them with spaces
spec_modifier_needs_integers = `{ $keyword }` needs a range of whole numbers
spec_bad_digits = `digits` takes a fixed number that is enough for the whole range, which must not be negative
    .advice = it belongs in the problem's description, not in a group's
spec_cell_not_possible = `{ $name }` cannot hold each of these cells
spec_no_grid = `{ $name }` is no grid
    .advice = write a word inside `repeat`, or `g[n][m]`

spec_no_value_left = the rules leave no value for { $name }
spec_size_falls_short = { $got }, where { $most } seems possible
spec_not_largest = found only an input that is not the largest ({ $shortfall }); the obstacle: { $obstacle }
    .advice = if less is all that can be, say so in the table's `input`; otherwise use a generator program
spec_misshapen = found no input of the shape `{ $shape }` (the obstacle: { $obstacle })
    .advice = see that the bounds allow the edges of this shape
spec_nothing_to_shape = `shape` needs a tree or a graph in the description
    .advice = name its edges with a rule such as `require tree(u, v)` or `require graph(u, v)`
spec_shape_is_no_tree = the description has only trees, and a tree cannot have the shape `{ $shape }`
spec_shape_misplaced = `shape` goes with neither `style = "bounds"` nor a generator program
spec_test_not_largest = the generated test `{ $test }` is kept as `tests.lock` holds it, though it is not the largest
    .advice = to make it the largest, delete its line there and run `judge gen`

spec_export_untidy = the test `{ $test }` is untidy, so the validator made from `input` lets extra blanks pass
    .advice = run `judge check --fix` to get a strict one
spec_export_answer_rules = the validator made from `input` leaves out the rules about the answer
spec_export_one_validator = { $target } takes one validator, so it gets your program and not the `input` description

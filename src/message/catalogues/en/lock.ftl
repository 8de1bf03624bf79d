lock_tests = the generated test `{ $first }`{ $more ->
    [0] { "" }
   *[other] { " " }(and { $more } more)
}
lock_lacks_test = { $tests } is not in the lock file
    .advice = run `judge gen`
lock_has_other_input = { $tests } has another input now
    .advice = if that is meant, run `judge gen`
lock_has_other_answer = { $tests } now gets another answer from the reference
    .advice = correct the reference, or if it is right, run `judge gen`
lock_has_unlisted_test = { $tests } is no longer listed
    .advice = if that is meant, run `judge gen`
lock_write_anew = run `judge gen` to write it anew

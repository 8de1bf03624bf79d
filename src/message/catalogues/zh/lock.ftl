lock_tests = 生成的测试点 `{ $first }`{ $more ->
    [0] { " " }
   *[other] （以及另外 { $more } 个）
}
lock_lacks_test = { $tests }不在锁定文件中
    .advice = 请运行 `judge gen`
lock_has_other_input = { $tests }的输入变了
    .advice = 如果这是有意的，请运行 `judge gen`
lock_has_other_answer = 标程对{ $tests }给出的答案变了
    .advice = 请改正标程；如果标程没错，请运行 `judge gen`
lock_has_unlisted_test = { $tests }已不在配置中
    .advice = 如果这是有意的，请运行 `judge gen`
lock_write_anew = 请运行 `judge gen` 重新生成它

encoding_unknown = `{ $label }` is not an encoding
    .advice = name one such as utf-8, gbk, big5, shift_jis, cp1252, cp1251 or cp437

guess_of_file = this file was read as { $encoding }, which is a guess
    .advice = if it is wrong, name the right encoding with --encoding
guess_of_sources = these sources were read as { $encoding }, which is a guess
    .advice = if it is wrong, name the right encoding with --encoding
guess_of_names = the names of the files in it were read as { $encoding }, which is a guess
    .advice = if it is wrong, name the right encoding with --encoding
guess_of_tests = the tests were read as { $encoding }, which is a guess
    .advice = if it is wrong, name the right one in problem.toml, as in encoding = "gbk"
guess_of_settings = this file was read as { $encoding }, which is a guess
    .advice = if it is wrong, save it as UTF-8, or add a first line such as encoding = "gbk"

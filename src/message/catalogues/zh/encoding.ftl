encoding_unknown = `{ $label }` 不是编码的名称
    .advice = 请写 utf-8、gbk、big5、shift_jis、cp1252、cp1251 或 cp437 等

guess_of_file = 这个文件是按猜测的编码 { $encoding } 读取的
    .advice = 如果猜错了，请用 --encoding 指定正确的编码
guess_of_sources = 这些源代码是按猜测的编码 { $encoding } 读取的
    .advice = 如果猜错了，请用 --encoding 指定正确的编码
guess_of_names = 其中的文件名是按猜测的编码 { $encoding } 读取的
    .advice = 如果猜错了，请用 --encoding 指定正确的编码
guess_of_tests = 测试数据是按猜测的编码 { $encoding } 读取的
    .advice = 如果猜错了，请在 problem.toml 里写明正确的编码，如 encoding = "gbk"
guess_of_settings = 这个文件是按猜测的编码 { $encoding } 读取的
    .advice = 如果猜错了，请把它另存为 UTF-8，或在第一行加上 encoding = "gbk" 这样的设置

io_failure = { $failure }：{ $cause }
io_advice_disk_full = 磁盘已满，请腾出空间后重新运行
io_advice_not_found = 请检查名称和所在的文件夹
io_advice_permission = 请检查它的所有者和权限
io_cannot_read = 无法读取
io_cannot_write = 无法写入
io_cannot_open_folder = 无法打开这个文件夹
io_cannot_write_here = 无法在这里写入
io_cannot_make_folder = 无法创建这个文件夹
io_cannot_hold_output = 无法暂存输出
io_cannot_list_folder = 无法列出这个文件夹的内容
io_cannot_remove = 无法删除
io_cannot_make_temporary_folder = 无法创建临时文件夹
io_cannot_check_against = 无法与它比对
io_cannot_write_summary = 无法写入步骤摘要
io_cannot_write_results = 无法写出结果
io_cannot_write_test = 无法在这里写入测试点
io_cannot_replace = 无法替换
io_cannot_read_output = 无法读取它的输出
io_cannot_move = 无法移动
io_cannot_move_aside = 无法把它移开
io_cannot_make = 无法创建
io_cannot_make_executable = 无法把它设为可执行
io_cannot_make_output = 无法为它创建输出文件
io_cannot_enter_folder = 无法进入这个文件夹
io_cannot_empty_cache = 无法清空缓存
io_cannot_copy_for_validator = 无法为校验器复制它
io_cannot_copy_test = 无法把测试点复制到这里
io_cannot_unpack = 无法在这里解压
io_cannot_start = 无法启动
io_cause = { $kind ->
    [not_found] 文件或文件夹不存在
    [permission_denied] 没有权限
    [already_exists] 文件已存在
    [not_a_folder] 不是文件夹
    [is_a_folder] 这是一个文件夹
    [folder_not_empty] 文件夹不是空的
    [read_only] 文件系统是只读的
    [disk_full] 磁盘空间不足
    [quota_exceeded] 超出磁盘配额
    [too_large] 文件太大
    [name_too_long] 文件名太长
    [out_of_memory] 内存不足
    [broken_pipe] 管道已断开
   *[other] { $words }
}
file_nested_too_deep = 文件夹嵌套超过 { $most } 层
    .advice = 请把文件移到上层文件夹
file_not_regular = 这不是普通文件
    .advice = 请指定一个文件
file_too_large = 文件有 { $size }，超过了 { $limit } 的上限
    .advice = 请确认没有选错文件
file_temporary_disk_full = 磁盘已满：请腾出空间，或把 TMPDIR 设为空间更大的可写文件夹
file_temporary_unusable = 请腾出空间，或把 TMPDIR 设为空间更大的可写文件夹
cache_not_writable = 无法写入缓存（{ $cause }），下次还得重新评测
    .advice = 请腾出空间，或设置 JUDGE_CACHE_DIR
text_lookalike = 字符 `{ $found }`（U+{ $code }）
    .advice = 请切换到英文输入法，用半角字符重新输入
toml_unknown_key = 未知的配置项 `{ $name }`
toml_unknown_value = 未知的取值 `{ $name }`
toml_line_has_lookalike = 这一行含有{ $character }
toml_backslash = 路径请用 `/` 分隔，或把含 `\` 的文本放在英文单引号里
toml_correct_line = 请修改 `{ $line }` 这一行
toml_later_version = 这个版本的 judge 只能读取格式版本 { $known }，不能读取 { $version }
    .advice = 请升级 judge，或改正版本号
toml_open_quote = 引号没有闭合
    .advice = 请补上
toml_expected_words = 这里应当是一段文本或文本的列表
unit_not_a_time = `{ $text }` 不是有效的时间
    .advice = 请写成 "1s" 或 "500ms" 这样的形式
unit_bare_time = 不带单位的 { $number } 表示 { $number } 秒
    .advice = 请写成 "{ $number }ms" 或 "{ $number }s"
unit_time_out_of_range = `{ $text }` 超出范围
    .advice = 时间应在 1ms 到一天之间
unit_not_a_size = `{ $text }` 不是有效的大小
    .advice = 请写成 "256MiB" 这样的形式
unit_bare_size = 不带单位的 { $number } 表示 { $number } MiB
    .advice = 请写明单位，如 "{ $number }KiB"
unit_size_out_of_range = `{ $text }` 超出范围
    .advice = 大小最多为 1024GiB

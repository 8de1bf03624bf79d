archive_empty_file = 这个压缩包是空文件
    .advice = 请重新下载一份
archive_unknown_format = 这不是 zip、tar、7z 或 rar 压缩包
    .advice = 请打开看看它是什么文件，并改成正确的扩展名
archive_damaged = 压缩包已损坏或不完整（{ $detail }）
    .advice = 请重新下载一份
archive_header_too_long = 其中一项的文件头过长
archive_sizes_differ = 其中文件的大小与目录里记录的不符
archive_has_password = 压缩包设有密码
    .advice = 请手动解压，或换一份没有密码的
archive_needs_memory = 解压这个压缩包需要的内存过多
    .advice = 请手动解压
archive_too_large = 压缩包解压后超过了 { $limit } 的上限
    .advice = 如果压缩包没有问题，请手动解压需要的部分
archive_too_many_files = 压缩包里的文件超过了 { $limit } 个的上限
    .advice = 如果压缩包没有问题，请手动解压需要的部分

archive_needs_program = 打开这个压缩包需要 `{ $program }`，但本机没有安装
    .advice = 请安装它，或手动解压
archive_needs_extractor = { $format ->
        [rar] 这是 rar 压缩包，本机没有能打开它的程序
       *[other] 这个 { $format } 压缩包使用了少见的压缩方式，本机没有能打开它的程序
    }
    .advice = 请安装 unar、unrar 或 bsdtar（Debian 上：apt install unar），或手动解压
archive_extractor_failed = `{ $program }` 无法解压这个压缩包
    .advice = 它可能已损坏，或设有密码

archive_link_refused = 链接 `{ $link }` { $reason }
    .advice = 请改为直接打包文件本身
archive_entry_refused = 压缩包里的 `{ $name }` { $reason }
    .advice = 请重新打包这个文件夹

archive_entry_inside_file = 的上级是文件而不是文件夹
archive_entry_points_nowhere = 指向的内容不在压缩包里
archive_entry_points_outside = 指向压缩包之外
archive_entry_too_deep = 所在的文件夹层级过深
archive_entry_impossible_name = 的名称不能用作文件名
archive_entry_nameless = 没有名称
archive_entry_name_taken = 与另一项重名
archive_entry_special = 不是普通文件
archive_entry_link = 是一个链接
archive_entry_twice = 在压缩包里出现了两次，只取了后一份

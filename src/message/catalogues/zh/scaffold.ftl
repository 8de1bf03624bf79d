scaffold_file_exists = 这个文件已经存在，所以没有写入任何内容
    .advice = 请先把它移走

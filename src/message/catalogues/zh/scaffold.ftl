scaffold_file_exists = 这个文件已经存在，所以没有写入任何内容
    .advice = 请先把它移走
scaffold_not_in_language = 这种题型没有 { $language } 的示例
    .advice = 请改用 { $choices }；学生仍然可以使用题目所支持的任何语言

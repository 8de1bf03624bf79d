cause_at_line = 第 { $line } 行：{ $cause }
cause_with_exception = { $exception }：{ $cause }
cause_on_some_tests = 在部分测试点上，{ $cause }
cause_with_quote = { $fault }（{ $quote }）
cause_in_quote = { $fault }（{ $quote }）

cause_document = 这个文件不是源代码，而是{ $kind }；请把程序保存为纯文本文件
cause_document_rich_text = 富文本（RTF）文档
cause_document_word = 一份 Word 文档
cause_document_pdf = 一份 PDF 文档
cause_document_web_page = 网页（HTML）
cause_document_notebook = 一份 Jupyter 笔记本
cause_not_installed = 程序用到的某个包、模块或头文件在评测机上没有安装，也没有随程序提交；请检查拼写，或者不用它
cause_not_installed_named = 包、模块或头文件 `{ $name }` 在评测机上没有安装，也没有随程序提交；请检查拼写，或者不用它
cause_header_case = 评测机上的头文件名区分大小写；请把 `{ $written }` 改成 `{ $right }`
cause_no_main_method = Java 找不到程序入口 `public static void main(String[] args)`

cause_form = 输出与答案的差别仅在于{ $aspects }
cause_aspects = { $first }、{ $second }
cause_aspect_spacing = 空格或换行
cause_aspect_letter_case = 字母大小写
cause_aspect_punctuation = 标点符号
cause_aspect_number_format = 数字格式（小数位数、前导零或科学记数法）
cause_aspect_precision = 精度（输出了几位，或算准了几位）
cause_prompt_before_answer = 答案是对的，但前面多输出了提示语或其他文字；请只输出答案
cause_stray_text = 程序输出了答案中没有的提示语或其他文字；请只输出题目要求的内容
cause_wording = 输出中的固定文字与答案的写法不同；请从题面原样复制
cause_placeholder = 花括号里的变量名被原样输出了，没有换成它的值；在 Python 中，请在字符串前加上 f
cause_lacks_fixed_text = 输出缺少答案中的固定文字；请从题面原样复制
cause_no_output = 程序没有任何输出
cause_ends_early = 已输出的部分是对的，但答案的末尾部分没有输出
cause_parts_missing = 输出比答案少了一些行或数值
cause_more_after_answer = 输出的开头是正确答案，但后面还有多余的内容
cause_parts_added = 输出比答案多了一些行或数值
cause_order = 输出的各行或各数值是对的，但顺序不对
cause_not_text = 输出中有不是文本的字节：把 '\0'、EOF 之类的值当作字符输出了

cause_reads_past_end = 输入已经结束，程序还在继续读
cause_never_stops = 程序输出答案后一直不结束：有死循环，或者输入结束后还在循环读入
cause_endless_scanf = 输入结束后 scanf 返回 EOF，而 EOF 作为条件也是真，所以循环停不下来；请判断它的返回值是否等于要读入的数据个数
cause_needs_last_line_break = 程序没有处理好输入的结尾：只有最后一行以换行结束时才能通过；读到 EOF 也应当算作一行结束
cause_reads_one_word = scanf 的 %s 遇到空格就停，只读到一行中的第一个单词；请用 fgets 或 %[^\n] 读入整行
cause_no_file = 有文件打不开；请核对题目对输入输出和文件不存在时的规定

cause_equal_values = 没有处理好数值相等的情况：把条件中的 `<` 与 `<=`（或 `>` 与 `>=`）互换后，所有测试点都能通过
cause_loop_bound = 循环的边界差了 1：把循环条件中的 `<` 与 `<=`（或 `>` 与 `>=`）互换后，所有测试点都能通过

cause_unset = 有变量未初始化：还没有赋值就使用了
cause_unset_named = 变量 `{ $name }` 未初始化：还没有赋值就使用了
cause_unterminated = 程序读到了某个字符串中未初始化的部分：字符串缺少结束符 '\0'，或者循环越过了它的末尾
cause_unterminated_named = 程序读到了字符串 `{ $name }` 中未初始化的部分：字符串缺少结束符 '\0'，或者循环越过了它的末尾

cause_signed_overflow = 有符号整数溢出
cause_overflow = 整数溢出
cause_below_zero = 做减法时整数溢出，可能是无符号数减到了 0 以下
cause_bad_shift = 移位运算溢出，或移动的位数超过了类型的宽度
cause_division = 除数为零
cause_index = 下标越界
cause_wild_access = 下标严重越界或使用了野指针，访问的位置远在数组之外
cause_bad_access = 程序因非法访问内存而崩溃
cause_null = 使用了空指针或空值
cause_freed = 内存已经释放或离开了作用域，却又被使用或再次释放
cause_empty_container = 从空的容器中取元素
cause_bad_size = 给数组或容器指定的大小不是正数，或者过大
cause_out_of_memory = 程序申请的内存远远超出限制
cause_stack = 栈溢出：递归太深或没有终止，或者局部数组太大
cause_recursion = 栈溢出：递归没有终止，或者需要用 sys.setrecursionlimit 放宽递归深度
cause_no_return = 函数结束时没有返回值
cause_not_a_number = 把文本转换成数时出错：它不是这种类型的数
cause_bad_value = 值的格式不对，多半是输入的拆分或类型转换有误
cause_bad_type = 值的类型不对
cause_missing_key = 要查找的键不存在
cause_unknown_name = 使用了未定义的名字
cause_no_such_member = 对象没有这个名字的方法或属性
cause_no_more_items = 迭代器或集合中已经没有元素了
cause_unwrap = 对 None 或 Err 调用了 unwrap
cause_assertion = 断言失败
cause_uncaught = 有异常没有被捕获
cause_panic = 程序发生了 panic
cause_undefined = 未定义行为
cause_exit_code = 程序结束时的退出码不是 0，按运行错误处理

explain_no_example = 没有寻找会出错的小数据：{ $why }

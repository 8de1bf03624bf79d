similar_progress = 查重
similar_empty_starter = 其中没有源代码
    .advice = 请指定发给学生的初始代码所在的文件夹
similar_nothing_earlier = 其中没有任何文件属于正在查重的题目
similar_too_small = 题目太小：{ $language } 程序太短，独立完成的解答也会雷同，因此不标出任何一对
similar_widespread = { $problem }（{ $language }）：{ $programs } 份程序中有 { $count } 份（如 { $student } 的）几乎全是班里多数人都有的代码。如此普遍的代码不会被标出；如果它不是下发或课上讲过的，请阅读这些程序。
similar_in_doubt = 有 { $count } 份作业待人工复核，没有参加查重。`judge similar` 也会比较这类作业。
similar_cut = 有 { $count } 份程序较长，查重只比较了报告中显示的部分。`judge similar` 会比较其余部分。
similar_alone = 没有同一语言的其他程序可供比较
similar_of_earlier = { $who }（{ $source }）
similar_summary = { $problem }（{ $language }）：{ $programs } 份程序{ $earlier ->
        [0] { "" }
       *[other] ，另有往届的 { $earlier } 份
    }，{ $pairs ->
        [0] 没有标出任何一对
       *[other] 标出 { $pairs } 对
    }
similar_pair = { $a } 与 { $b }
similar_pair_not_flagged = { $a } 与 { $b }（未标出）
similar_more_pairs = 另有 { $count } 对；加 -v 可全部列出
similar_nothing = 没有找到可以比较的程序。
similar_none_flagged = 没有发现异常相似的程序。
similar_caution = 相似不等于抄袭。请先阅读两份程序，再作判断。
similar_written = 每一对的源代码对照见 { $page }
similar_see_page = 加上 --out DIR，可在页面上对照每一对的源代码。
similar_in_grading = 有 { $count } 对程序异常相似：请查看 report.html，或运行 `judge similar`。

similar_identical = 文件完全相同
similar_unused_function = 都有函数 `{ $name }`，且都没有用到
similar_unused_renamed = 都有同一个没有用到的函数，分别名为 `{ $a }` 和 `{ $b }`
similar_wrong_output = 在测试点 { $test } 上都错误地输出 `{ $text }`
similar_misspelling = 都把 `{ $usual }` 写作 `{ $text }`
similar_comment = 都有注释 `{ $text }`
similar_names = 都使用了 { $names } 这些名字
similar_with_others = { $what }（{ $others ->
        [0] 其他人都没有
       *[other] 另有 { $others } 人如此
    }）

page_similar = 相似的程序
page_similar_note = 不论命名、排版和顺序如何，下列各对程序的共同之处都远多于本班的一般情况。初始代码和许多同学都有的写法不计在内。相似不等于抄袭，也不影响成绩。
page_similar_not_yet = 这些结果生成或改动之后，还没有查重。
page_similar_cluster = { $count } 份程序彼此关联
page_similar_spread = 各份程序与其他程序的最高相似度。位于虚线（{ $threshold }%）右侧、且相同的罕见代码足够多的，才会标出。
page_similar_bar = { $low }% 至 { $high }%：{ $count } 份
page_similar_evidence = 其他共同之处
page_similar_no_evidence = 除代码相似外，没有其他发现。
page_similar_passages = 相互对应的行
page_similar_previous = 上一对
page_similar_next = 下一对

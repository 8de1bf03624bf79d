# `judge similar`, and the same pairs in a grading. They state facts, and accuse nobody.

similar_progress = comparing
similar_empty_starter = there is no source code in it
    .advice = name the folder of the code that the students were given
similar_nothing_earlier = none of its files is for a problem that is being compared
similar_too_small = the task is too small: its { $language } programs are so short that honest solutions coincide, so no pair is flagged
similar_widespread = { $problem } ({ $language }): { $count } of the { $programs } programs, such as that of { $student }, { $count ->
        [one] has
       *[other] have
    } little but code that most of the class has. What is so common is not flagged. Unless it was given or taught, read them.
similar_in_doubt = { $count ->
        [one] 1 hand-in awaits review, and was
       *[other] { $count } hand-ins await review, and were
    } not compared for similarity. `judge similar` compares such work too.
similar_cut = { $count ->
        [one] 1 long program was
       *[other] { $count } long programs were
    } compared for similarity only as far as the report shows. `judge similar` reads on.
similar_alone = there is no other program in this language to compare it with
similar_of_earlier = { $who } ({ $source })
similar_summary = { $problem } ({ $language }): { $programs ->
        [one] 1 program
       *[other] { $programs } programs
    }{ $earlier ->
        [0] { "" }
       *[other] { " " }and { $earlier } from earlier years
    }, { $pairs ->
        [0] no pair
        [one] 1 pair
       *[other] { $pairs } pairs
    } flagged
similar_pair = { $a } and { $b }
similar_pair_not_flagged = { $a } and { $b } (not flagged)
similar_more_pairs = and { $count } more; -v lists them all
similar_nothing = No programs were found to compare.
similar_none_flagged = No pair stands out from the class.
similar_caution = Similarity is not proof of copying. Read both programs before you decide.
similar_written = Both sources of each pair are side by side in { $page }
similar_see_page = With --out DIR, a page shows both sources of each pair side by side.
similar_in_grading = { $count ->
        [one] 1 pair of programs is
       *[other] { $count } pairs of programs are
    } unusually alike: see report.html, or run `judge similar`.

similar_identical = the files are identical
similar_unused_function = both have the function `{ $name }`, and neither uses it
similar_unused_renamed = both have the same unused function, named `{ $a }` and `{ $b }`
similar_wrong_output = on test { $test } both wrongly print `{ $text }`
similar_misspelling = both write `{ $text }` for `{ $usual }`
similar_comment = both have the comment `{ $text }`
similar_names = both use the names { $names }
similar_with_others = { $what } ({ $others ->
        [0] nobody else does
        [one] so does 1 other
       *[other] so do { $others } others
    })

page_similar = Similar programs
page_similar_note = These pairs share far more than is usual in this class, whatever their names, layout and order. Starter code and what many share do not count. Similarity is not proof of copying, and it changes no mark.
page_similar_not_yet = The programs have not been compared since these results were made or changed.
page_similar_cluster = { $count } linked programs
page_similar_spread = Each program by its highest similarity to another. A pair is flagged if it lies right of the line ({ $threshold }%) and shares enough rare code.
page_similar_bar = { $low }% to { $high }%: { $count }
page_similar_evidence = Also in common
page_similar_no_evidence = Nothing beside the code.
page_similar_passages = Matching lines
page_similar_previous = Previous pair
page_similar_next = Next pair

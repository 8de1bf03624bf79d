## Remedies that several messages share

-intake_name_it = write its problem into matches.csv, or `ignore`
-intake_name_student = write the student into matches.csv, or `ignore` as its problem
-intake_give_id = write the student's id into matches.csv
-intake_mark_it = ask for the source, or set a mark in adjustments.csv
-intake_change_it = to change that, write the problem beside this file in matches.csv

## Reading a download

intake_cannot_read = cannot read it: { $cause }
    .advice = check its permissions
intake_archives_too_deep = archives lie more than { $most } deep inside one another
    .advice = if it is sound, unpack it by hand
intake_entry_left_out = this entry { $reason }
    .advice = ask for the file again
intake_link = this is a link, and links are never followed
    .advice = put the file itself here
intake_special_file = this is not a regular file
    .advice = remove it
intake_folders_too_deep = folders are nested too deep
    .advice = move the files further up
intake_no_work = no student's work was found here
    .advice = expected a folder or an archive for each student, or files named after them; see --pattern
intake_pattern_unclosed = a `{ "{" }` is not closed
intake_pattern_unknown_field = unknown field `{ $name }`
intake_pattern_lacks_student = it must hold { "{student}" } or { "{name}" }, as in "{ "{problem}/{student}" }-*.cpp"
intake_not_one_of_roster = `{ $id }` is not one student of the roster
intake_check_the_id = check the id, and that --roster names the right list

## Doubts about a file

intake_no_student = its path names no student
    .advice = { -intake_name_student }
intake_not_in_pattern = its path does not fit --pattern
    .advice = { -intake_name_student }
intake_namesakes = the name fits { $students }
    .advice = { -intake_give_id }
intake_clues_disagree = the name points to { $students }
    .advice = { -intake_give_id }
intake_unlisted_name = the id is that of { $students }, but the name is { $name }
    .advice = { -intake_give_id }
intake_unlisted_id = the name fits { $students }, but the id { $id } is not on the roster
    .advice = { -intake_give_id }
intake_two_accounts = two accounts have the name of { $student }
    .advice = { -intake_give_id }
intake_no_problem = its name fits no problem
    .advice = { -intake_name_it }
intake_no_problem_but_near = its name fits no problem (is it { $slug }?)
    .advice = { -intake_name_it }
intake_unknown_position = its name fits no problem (letters and numbers count with --assignment)
    .advice = { -intake_name_it }
intake_several_problems = its path fits { $slugs }
    .advice = { -intake_name_it }
intake_several_files = { $count } files fit { $slug } ({ $files })
    .advice = in matches.csv, write the problem beside the one that counts
intake_like_other_work = it is named like other work, but { $slug } has no file
    .advice = { -intake_name_it }
intake_only_source_is_other_work = this student's only source is named for another problem
    .advice = { -intake_name_it }
intake_only_a_copy = it looks like litter, but may be the program for { $slug }
    .advice = { -intake_name_it }
intake_foreign_executable = this executable is for another system
    .advice = { -intake_mark_it }
intake_unknown_language = it is in no known language
    .advice = if it is a program, write its language into matches.csv; if not, `ignore` as its problem
intake_looks_like_code = it looks like a program
    .advice = write its problem and language into matches.csv, or `ignore`
intake_empty = it is empty
    .advice = { -intake_mark_it }
intake_no_program = no file of this student is a program
    .advice = look inside, then set a mark in adjustments.csv
intake_too_many_programs = this student has more than { $most } programs
    .advice = write the problem into matches.csv

## Why a problem awaits review

intake_doubt_about_file = { $name }: { $cause }
intake_may_be_meant = { $name } may be meant for this problem
intake_may_be_later = { $name } may be a later attempt
intake_may_be_theirs = { $file } may be this student's
intake_may_be_under_group = this student's work may be here under a group's name or a code

## Why a file is this student's

intake_owner_corrected = student by your correction
intake_owner_clues = student by { $clues }
intake_clue_id = id
intake_clue_name = name
intake_clue_account = platform number
intake_clue_pair = { $first } and { $second }
intake_owner_group = members of { $name } by the roster
intake_owner_unknown_group = one member of { $name }
intake_owner_path = student by the path

## Why a file counts, or does not

intake_reason_only_problem = the only problem
intake_reason_number_in_name = the problem's letter or number is in its name
intake_reason_number_in_path = the problem's letter or number is in its path
intake_reason_named = named for the problem
intake_reason_name_in_path = the problem's name is in its path
intake_reason_helper_named = its helper is named for the problem
intake_reason_pattern = problem by --pattern
intake_reason_corrected = problem by your correction
intake_reason_helper = a program uses it
intake_reason_superseded = { $later } is a later attempt
intake_reason_duplicate = the same as { $twin }
intake_reason_build_product = an executable beside a source
intake_reason_other_corrected = { $winner } counts by your correction
intake_reason_other_is_source = { $winner } is named as a source
intake_reason_accessory = { $winner } counts, as this is named like a test or an old version
intake_reason_starts_no_program = { $winner } counts, as this starts no program
intake_reason_other_is_named = { $winner } is named for the problem
intake_reason_spare = it fits no problem, and none lacks a file
intake_reason_other_problem = meant for a problem that is not graded now
intake_reason_other_week = numbered for another assignment
intake_reason_ignored = left aside by your correction
intake_reason_test_account = from the course's test account
intake_reason_not_a_program = in no known language
intake_reason_no_code = it holds no code
intake_reason_receipt = the platform's own file
intake_reason_copy = hidden, or an editor's copy
intake_reason_in_tool_folder = in a tool's folder
intake_reason_made_by_tool = { $count ->
    [one] 1 file
   *[other] { $count } files
} made by a tool
intake_counts_instead = { $winner } counts instead
intake_passed_over = { $cause }
    .advice = { -intake_change_it }

## Remarks on a student or on the class

intake_unknown_group = { $who } has no file, and the download has names that the roster cannot turn into students
    .advice = use the platform's own list as the roster, give it a column `group`, or write the students into matches.csv
intake_nothing_handed_in = { $who } handed in nothing
    .advice = add a late file and run again, or set a mark in adjustments.csv
intake_names_merged = { $other } is taken to be { $who }
    .advice = if they are two students, write their ids into matches.csv
intake_not_on_roster = { $who } is not on the roster
    .advice = add them to it, or write the right id into matches.csv
intake_not_on_roster_but_near = { $who } is not on the roster (is it { $other }?)
    .advice = add them to it, or write the right id into matches.csv
intake_draft = { $who } left this work as a draft, and it is judged
    .advice = to leave it out, write `ignore` as its problem in matches.csv
intake_papers = { $more ->
    [0] { $who } also has { $files }
   *[other] { $who } also has { $files } and { $more } more
}
    .advice = to judge such a file, write its problem and language into matches.csv
intake_other_work = { $who } has no file for { $missing }, and these were left aside as other work: { $files }
    .advice = if one is meant for it, write that into matches.csv
intake_nobodys_paper = this is no program and names no student, so it is left aside
intake_other_problems = left aside as work on other problems of the set: { $count ->
    [one] 1 file
   *[other] { $count } files
}
    .advice = --dry-run lists them
intake_idle_correction = the download has no file `{ $file }`, so this correction does nothing
    .advice = mend or delete the row
intake_zeros_lost = a file has the id { $id }, but the marks go to { $short }
    .advice = if the roster has lost its leading zeros, get it afresh

## What judging shows about the matching

intake_tie_settled = { $files ->
    [1] this scores { $score }, so it counts
   *[other] this scores { $score }, as does each other file that fits, so it counts
}
intake_scores_elsewhere = { $name } scores 0 here, and { $score } on { $slug }
intake_with_this_helper = the program with this { $name }
intake_earlier_copy_scores = with the earlier copy it scores { $score }
intake_counting_file_scores = { $name } scores { $score }
intake_no_file_counts = no file counts
intake_would_score_on = { $subject } would score { $score } on { $slug }, where { $against }
intake_would_score = { $subject } would score { $score }
intake_would_score_more = { $subject } would score { $score }, where { $against }
intake_remedy_give_id = { -intake_give_id }
intake_remedy_name_it = { -intake_name_it }
intake_remedy_ignore_copy = in matches.csv, write `ignore` beside the copy that does not count
intake_remedy_name_or_mark = write its problem into matches.csv, or set a mark in adjustments.csv
intake_typed_text = (text on the platform)
intake_reason_settled = settled by judging or by a mark that you set: { $reason }

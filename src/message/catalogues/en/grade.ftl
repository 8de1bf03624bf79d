grade_no_sandbox = this kernel has no Landlock, so students' programs could read and change your files
    .advice = see `judge doctor`, or accept that with --sandbox off
grade_no_download = there is no such folder
    .advice = name the download: `judge grade hw3.zip`
grade_shard_done = Shard { $index } of { $count }: { $judged ->
    [one] 1 submission
   *[other] { $judged } submissions
}. `judge merge` gives the marks.
grade_reference_fails = the reference itself gets { $verdict } on test `{ $test }`, so the marks for { $problem } may be wrong
    .advice = run `judge check` before you hand them out

progress_publishing = writing the results
publish_fill_needs_out = --fill writes a copy of the sheet
    .advice = say where with --out DIR
publish_done = The results are in { $folder }; open report.html there.
grade_cancelled = the work was cancelled

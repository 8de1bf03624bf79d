## Points that a person gives

manual_overruled = a row sets the whole mark, so the manual points add nothing to it
    .advice = include them in that mark, and empty their rows
manual_missing = { $count ->
    [one] 1 student awaits
   *[other] { $count } students await
} points for `{ $name }`: { $ids }{ $more ->
    [0] { "" }
   *[other] { " " }and { $more } more
}
    .advice = in adjustments.csv, give each a row with `{ $name }` as its problem and a mark from 0 to { $most }
marks_late_days_unknown = this is late by an unknown number of days and is charged for one
    .advice = write the days into matches.csv
manual_needs_mark = manual points are given as a mark, not as a change
    .advice = write them under `mark`, and leave `change` empty
manual_out_of_range = the points for { $name } lie outside 0 to { $most }
    .advice = give a bonus as a change to the problem
manual_given_twice = an earlier row gives these points too
    .advice = keep one of them
manual_awaited = { $name } awaits its points
manual_given = { $name } { $points } of { $most }
manual_given_since = { $name } { $points } of { $most } ({ $reason })
page_manual_awaited = not marked yet
manual_not_exported = a package cannot hold the points that `manual` leaves to a person
    .advice = remove `manual` to export the tests alone
languages_not_exported = a package would not be limited to the `languages` of the problem
    .advice = remove the key to export it, and limit the languages on the other judge

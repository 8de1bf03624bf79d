## Reading any sheet

sheet_unknown_problem = unknown problem `{ $name }`
sheet_cell_is_date = `{ $shown }` is a date or a time
    .advice = a spreadsheet makes one of 8/10 or 7-5; format the cell as text, and type it again, a mark as 8 or 80%
sheet_cell_is_error = `{ $shown }` is the error of a formula
    .advice = mend the formula, or type the value
sheet_cell_is_formula = `{ $shown }` is a formula whose result the file does not hold
    .advice = open the file in a spreadsheet program and save it, or type the value
sheet_not_points = `{ $cell }` is not a number of points
    .advice = write it like 85, -2.5 or 80%
sheet_typed_id_rounded = the id `{ $id }` has lost its last digits
    .advice = type it again after an apostrophe, so that Excel does not round it
sheet_open_quote = a quote opens here and never closes
    .advice = close it
sheet_csv_unwritable = cannot write CSV: { $cause }
sheet_encoding_unwritable = the copy cannot be written in the sheet's encoding, { $encoding }
    .advice = name the right one with --encoding, or save the sheet as xlsx or as CSV in UTF-8
sheet_workbook_too_large = the workbook unpacks to more than { $most }
    .advice = copy the part that is needed into a new file
sheet_workbook_unreadable = cannot read this workbook ({ $cause })
    .advice = open it in a spreadsheet program and save it as xlsx or CSV, without a password
sheet_damaged = it is damaged
sheet_cut_short = it is cut short
sheet_on_tab = on the tab `{ $tab }`, { $cause }
sheet_row_too_wide = the row has more cells than there are headings
    .advice = put double quotes round a cell that holds a comma
sheet_unknown_format = this is not a CSV, xlsx or xls file
    .advice = open it in a spreadsheet program and save it as xlsx or CSV
sheet_page_without_table = this is an XML file or a web page without a table
    .advice = open it in a spreadsheet program and save it as xlsx or CSV
sheet_may_be_retyped = `{ $name }` is taken as it stands, but a spreadsheet also makes that of `{ $twin }`
    .advice = to be sure, put an apostrophe into the cell: '{ $name } or '{ $twin }
sheet_keeps_changing = another program keeps changing this file
    .advice = close it there, and run again
sheet_unread_twin = only { $name } is read
    .advice = name this file with --{ $option }, or remove it
sheet_too_large = a tab of the sheet has more than { $rows } filled rows or { $columns } filled columns
    .advice = copy the part that is needed into a new file

## --fill

fill_has_formula = a mark would replace the formula in { $cell }
    .advice = name another column with --fill-column, or change this one's heading
fill_same_headings = several columns are headed `{ $heading }`
    .advice = give the right one a heading of its own, and name that with --fill-column
fill_which_column = cannot tell which column takes the marks
    .advice = name it with --fill-column; { $choices }
fill_worksheet_altered = cannot tell which column takes the marks: this Moodle worksheet has a moved column, an added row or a maximum grade that is missing
    .advice = download it again, or give --fill-column and --fill-out-of
fill_xls_failed = cannot fill this xls file ({ $cause })
    .advice = save it afresh as xlsx or CSV
fill_xlsx_failed = cannot fill this workbook ({ $cause })
    .advice = save it afresh as xlsx or CSV
fill_tab_cut_short = a tab is cut short
fill_too_large = it is too large
fill_no_room = it has no room for another column
fill_row_without_cells = a row has no cells
fill_tab_without_part = a tab has no part
fill_rows_out_of_order = its rows are out of order
fill_not_in_sheet = no row clearly belongs to { $count ->
    [one] 1 student
   *[other] { $count } students
}: { $who }
    .advice = enter their marks by hand
fill_not_in_class = the graded class lacks { $count ->
    [one] 1 student
   *[other] { $count } students
}: { $who }; their cells are as they were
fill_unmarked = there is no mark for { $count ->
    [one] 1 student
   *[other] { $count } students
}: { $who }; their cells are as they were
fill_replaced = the copy replaces the mark of { $count ->
    [one] 1 student
   *[other] { $count } students
}: { $who }
    .advice = check that this is the right column
fill_student_state = { $student } ({ $state })
fill_student_was = { $student } (was { $old })
fill_side_by_side = two lists stand side by side
    .advice = put one below the other
fill_no_students = no student of this class was found in the sheet
    .advice = it needs a column of their ids, headed `id` or 学号
fill_ods = an ods file cannot be filled
    .advice = save it as xlsx
fill_totals = the totals
fill_marks_for = the marks for { $slug }
fill_into_column = { $what } went into the column `{ $heading }`
fill_into_new_column = { $what } went into a new column `{ $heading }`
    .advice = --fill-column names another
fill_scaled = { $filled }, scaled from { $from } to { $to } points

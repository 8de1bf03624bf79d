# A student reads these, so what to do is part of the statement, and none has `.advice`.
cause_at_line = line { $line }: { $cause }
cause_with_exception = { $exception }: { $cause }
cause_on_some_tests = on some tests, { $cause }
cause_with_quote = { $fault } ({ $quote })
# The quote is English, and says all that the fault would.
cause_in_quote = { $fault ->
   *[any] { $quote }
}

cause_document = the file is { $kind }, not source code; save the program as plain text
cause_document_rich_text = a rich text (RTF) document
cause_document_word = a Word document
cause_document_pdf = a PDF document
cause_document_web_page = a web page (HTML)
cause_document_notebook = a Jupyter notebook
cause_not_installed = a package, module or header is not installed here, and was not handed in; check its spelling, or do without it
cause_not_installed_named = the package, module or header `{ $name }` is not installed here, and was not handed in; check its spelling, or do without it
cause_header_case = letter case counts in a header's name here; write `{ $right }`, not `{ $written }`
cause_no_main_method = Java finds no `public static void main(String[] args)` to start

cause_form = the output differs from the answer only in { $aspects }
cause_aspects = { $first }, and in { $second }
cause_aspect_spacing = spacing: its spaces or line breaks
cause_aspect_letter_case = letter case
cause_aspect_punctuation = punctuation
cause_aspect_number_format = number format: the decimal places, leading zeros or exponent
cause_aspect_precision = precision: how many digits are printed, or are right
cause_prompt_before_answer = the answer is right, but a prompt or other text is printed before it; print only the answer
cause_stray_text = the program prints a prompt or other text that the answer lacks; print only what is asked for
cause_wording = the wording of the fixed text differs from the answer's; copy it exactly from the statement
cause_placeholder = a name in braces is printed as it stands, not its value; in Python, put f before the string
cause_lacks_fixed_text = the output lacks fixed text that the answer has; copy it exactly from the statement
cause_no_output = the program prints nothing
cause_ends_early = the output is right as far as it goes, but the end of the answer is never printed
cause_parts_missing = the output lacks lines or values that the answer has
cause_more_after_answer = the output starts with the right answer, but more is printed after it
cause_parts_added = the output has extra lines or values besides those of the answer
cause_order = the output has the right lines or values, in the wrong order
cause_not_text = the output holds bytes that are no text: characters with a wrong code, such as '\0' or EOF

cause_reads_past_end = the program reads past the end of the input
cause_never_stops = the program prints the answer and then never stops: a loop does not end, or reads past the end of the input
cause_endless_scanf = the loop reads past the end of the input, where scanf returns EOF, which counts as true; compare its result with the number of values
cause_needs_last_line_break = the program mishandles the end of the input: it passes only if a line break follows the last line; let EOF end a line too
cause_reads_one_word = scanf's %s reads only the first word of a line; read the whole line, with fgets or %[^\n]
cause_no_file = a file cannot be opened; see what the problem says of input, output and missing files

cause_equal_values = equal values are mishandled: every test passes once `<` and `<=`, or `>` and `>=`, are exchanged in the conditions
cause_loop_bound = a loop's bound is off by one: every test passes once `<` and `<=`, or `>` and `>=`, are exchanged in its condition

cause_unset = a variable is uninitialised: it is read before it is set
cause_unset_named = the variable `{ $name }` is uninitialised: it is read before it is set
cause_unterminated = a string is read into its uninitialised part: it is unterminated, lacking its '\0', or a loop runs past its end
cause_unterminated_named = the string `{ $name }` is read into its uninitialised part: it is unterminated, lacking its '\0', or a loop runs past its end

cause_signed_overflow = signed integer overflow
cause_overflow = integer overflow
cause_below_zero = integer overflow in a subtraction (an unsigned value below 0?)
cause_bad_shift = a shift that overflows, or by more bits than the type has
cause_division = division by zero
cause_index = index out of bounds
cause_wild_access = a wild index or pointer, far outside any array
cause_bad_access = the program crashes on memory that it may not use
cause_null = use of a null pointer or value
cause_freed = memory is used or freed after it was freed or went out of scope
cause_empty_container = an element is taken from an empty container
cause_bad_size = an array or a container is given a size that is not positive, or huge
cause_out_of_memory = the program asks for far too much memory
cause_stack = stack overflow: the recursion is too deep or never ends, or a local array is huge
cause_recursion = stack overflow: the recursion never ends, or needs sys.setrecursionlimit
cause_no_return = the function ends without returning a value
cause_not_a_number = text that is no number of this type is parsed as one
cause_bad_value = a value of the wrong form, often input split or converted wrongly
cause_bad_type = a value of the wrong type
cause_missing_key = a missing key
cause_unknown_name = an unknown name
cause_no_such_member = a value has no method or attribute of this name
cause_no_more_items = an iterator or a collection has no more items
cause_unwrap = unwrap of None or of an error
cause_assertion = an assertion failed
cause_uncaught = an exception is not caught
cause_panic = the program panics
cause_undefined = undefined behaviour
cause_exit_code = the program ends with an exit code other than 0, which counts as a crash

explain_no_example = no small failing input was sought: { $why }

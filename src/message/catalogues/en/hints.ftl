# A student reads these, so what to do is part of the statement, and none has `.advice`.
hint_large_globals = the program declares { $size } of global variables; only what it touches counts here, but other judges may give MLE
hint_empty_file = the file is empty
hint_windows_header = conio.h, windows.h and stdafx.h exist only on Windows; remove the #include and the calls such as getch()
hint_windows_function = scanf_s and the other _s functions exist only in Visual Studio; use scanf and its kin
hint_windows_integer = __int64 exists only on Windows; use long long
hint_windows_format = %I64d works only on Windows; use %lld
hint_backslash_in_include = a backslash in #include works only on Windows; write <bits/stdc++.h>
hint_gets_removed = gets was removed from C++; use fgets or getline
hint_gets_unbounded = gets keeps no bound on what it reads; use fgets
hint_main_must_return_int = write `int main()`, not `void main()`
hint_cpp_named_as_c = C++ must be saved as .cpp; a .c file is compiled as C
hint_file_refused = the sandbox refused the compiler a file outside the submission
hint_lookalike = line { $line } has { $character }; retype it in plain ASCII
hint_flush = the interactor sees a line only once it is flushed: use fflush(stdout), std::endl, print(..., flush=True) or System.out.flush()
hint_void_main = `void main()` ends with a stray exit code; write `int main()` and `return 0;`
hint_return_zero = the output was right, but the exit code was not 0; end with `return 0;`
hint_exit_with_zero = the output was right, but the exit code was not 0
hint_no_return = a function that should return a value can end without `return`; optimised, that crashes or loops
hint_unset = line { $line }: the compiler warns that `{ $name }` is uninitialised; give it a value first, though a test may fail for another reason
hint_pause = system("pause") does nothing here and is not the cause; it can be removed
hint_several_scanners = each new Scanner on System.in takes more of the input than it is asked for; make one, and use it for all
hint_opens_file = line { $line } opens a file, but this problem uses standard input and output; remove { $call }
hint_files_not_named = this problem uses files, and the program never names { $names }

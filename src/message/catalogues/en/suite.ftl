suite_key_invalid = `suite` is a file, a folder, a list of them, or a table
    .advice = write suite = "test_adder.py", or suite = {"{"} command = "...", results = "out.xml" {"}"}
suite_samples_alone = `samples` names the cases of a suite, and the problem has no `suite`
    .advice = put the files of sample tests into tests/sample/
suite_needs_reference = a suite needs a reference solution, whose run fixes the list of cases
    .advice = put one beside problem.toml, such as reference.py
suite_file_missing = the suite's `{ $name }` does not exist
suite_path_outside = `{ $name }` is not a path inside the problem's folder
    .advice = write it from that folder, without `..`
suite_name_twice = two of the suite's files are called `{ $name }`
    .advice = rename one, or name the folder that holds both
suite_too_many_files = the suite has more than { $most } files
    .advice = name only those that its cases need
suite_too_many_cases = the suite has { $count } cases, above the limit of { $most }
    .advice = let each case try several values
suite_holds_solution = the suite holds `{ $name }`, which would stand in for every student's work
    .advice = keep solutions and stubs out of the suite
suite_framework_unknown = these files are no suite of pytest, unittest, JUnit or Rust, or they mix languages
    .advice = for another framework, write suite = {"{"} command = "...", results = "out.xml" {"}"}
suite_excludes = `suite` decides every verdict, so `{ $setting }` would have no effect
    .advice = remove one of them
suite_beside_tests = the suite is used in place of this test file
    .advice = remove the test files or `suite`, or list the file in `suite` if its cases read it
suite_has_no_inputs = a problem with a suite has cases, and no inputs
    .advice = add a case to the suite; `judge audit` says which faults it misses
suite_not_exportable = `suite` cannot be exported: other judges' packages hold no unit tests
    .advice = use a driver that prints values, and test files

suite_pytest_missing = pytest is not installed for `{ $python }`
    .advice = install it: { $python } -m pip install pytest, or apt install python3-pytest
suite_library_missing = { $name } is not installed
    .advice = install it: apt install { $package }, or put its jars into lib/ beside problem.toml

suite_reference_does_not_compile = the reference does not compile, so the suite's cases cannot be listed: { $first }
    .advice = correct it
suite_does_not_compile_with_reference = the suite does not compile with the reference: { $first }
    .advice = correct it, and check that `module` is the name by which it knows the submission
suite_fails_with_reference = with the reference, the suite fails outside its cases: { $said } { $place }
    .advice = check that `module` is the name by which it knows the submission, and that `suite` lists every file that it needs
suite_reference_ends_early = with the reference, the suite { $ending } after { $cases ->
        [one] 1 case
       *[other] { $cases } cases
    }{ $has_said ->
        [true] : { $said }
       *[false] {""}
    }
    .advice = correct the reference, or remove the next case
suite_command_fails = with the reference, the suite's command { $ending }, and left no whole `{ $results }`{ $has_said ->
        [true] : { $said }
       *[false] {""}
    }
    .advice = check that its tools are installed and that `files` lists what it needs
suite_has_no_cases = { $framework } finds no case that the reference runs
    .advice = check the names of the cases, and that they are not all skipped
suite_reference_passes_none = the reference passes no case; `{ $name }` says: { $said }
    .advice = correct the reference, and check that the suite has every file that it needs
suite_calls_no_submission = the suite names neither `{ $module }` nor any class or file of the reference, so every submission may pass it
    .advice = set `module` to the name by which it knows the submission, and keep solutions out of the suite
suite_skipped_case_left_out = the reference skips `{ $name }`{ $has_said ->
        [true] {" "}({ $said })
       *[false] {""}
    }, so that case is left out and earns nothing
    .advice = remove the case, or what skips it
suite_disabled_case_left_out = `{ $name }` is marked as switched off and the reference fails it, so it is left out and earns nothing: { $said }
    .advice = remove the case, or correct it
suite_cases_switched_on = { $count ->
        [one] 1 case is
       *[other] { $count } cases are
    } marked with @Disabled, @Ignore or #[ignore], and run and counted all the same
    .advice = remove a case that must not count
suite_hidden_inseparable = these hidden cases cannot be cut out of the source that the samples run beside: { $names }
    .advice = make all cases of one function samples or none, or give the samples a file of their own
suite_samples_need_hidden = the samples do not run once the hidden cases are cut out: { $cause }
    .advice = give the samples a file of their own, and let them need no other case
suite_sample_unmatched = the pattern `{ $pattern }` in `samples` matches no case
suite_group_unmatched = the pattern `{ $pattern }` of the group `{ $group }` matches no case
suite_case_ungrouped = the case `{ $name }` is in no group
    .advice = add it to a group's `tests`

suite_does_not_compile = the tests do not compile with this code: { $first }
suite_compiles_too_slowly = the tests took too long to compile with this code
    .advice = run again when the machine is less busy, or look at the code
suite_ended_early = the run ended before this case had a result: it { $ending }
suite_case_not_found = the framework reports no case of this name with this code
    .advice = set the mark; if the case's name holds a value from the submission, as a parameter's may, give it a fixed one
suite_namesake = this code has its own `{ $name }`, and the tests mean something else by that name
    .advice = rename it in a copy and set the mark by that; or rename the suite's, or import it by its full name
suite_case_skipped = the case was skipped, which is no pass
suite_case_failed = the case failed
suite_output_withheld = the case failed; it ran beside hidden files, so its output is not shown
suite_hint_does_not_fit = the tests do not compile with this code; check its names, parameters and result types against the task

suite_mutant_missed = the suite passes the program { $change }
    .advice = if that is a fault, add a case that shows it
suite_framework_found = { $name } is installed
suite_doctor_heading = unit tests
suite_doctor_installed = installed
suite_shell_missing = `{ $shell }`, which runs the suite's command, is not installed

starter_suite_keys = The cases in suite/ know a submission as `adder`, whatever its file is called.
starter_suite_task = Write this function, which returns the sum of from 1 to 100 integers.
starter_suite_samples = Students see these cases, and why they fail. They earn no points.
starter_suite_hidden = These cases share the points. Students see only their verdicts.

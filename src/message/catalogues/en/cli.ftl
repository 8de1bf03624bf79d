cli_add_type_input = Type the input, then Ctrl-D on a line of its own.
cli_add_answer_for_one = --answer is for a single input
    .advice = put each answer beside its input, as .ans
progress_auditing = auditing { $problem }
progress_seconds = { $activity }, seconds
cli_save_use_out = use --out DIR, which gets the inputs as files
cli_check_unchanged = No problem has changed since { $revision }.
cli_cleaned = removed { $size } from { $folder }
doctor_no_landlock = this kernel has no Landlock. It needs Linux 5.13 or later, with `landlock` in the boot parameter `lsm=`; in Docker, version 23 or later. gVisor and the kernels of some container tools, such as Podman Desktop and Apple's `container`, lack it whatever their version: there, use another runtime or a virtual machine. Until then, `--sandbox off` runs programs under limits only
doctor_unknown_file_system = on this file system the sandbox may refuse programs their own files, as on a Windows drive in WSL2 or a folder that Docker Desktop shares
    .advice = if a language does not work, point TMPDIR at a local disk, and install the language on one
progress_trying = trying
doctor_machine_facts = { $cpu }, { $jobs ->
    [one] 1 job
   *[other] { $jobs } jobs
}, { $memory } of memory free
doctor_sandbox_on = on ({ $guards })
doctor_sandbox_off = off
doctor_machine = machine
doctor_cache = cache
doctor_sandbox = sandbox
doctor_heading_language = language
doctor_heading_attempt = a program that tries
doctor_not_installed = not installed
doctor_broken = does not work
doctor_language_works = { $name }: { $version }
doctor_guard_holds = is stopped
doctor_guard_fails = is NOT stopped
doctor_guard_untested = fails here even without the sandbox
doctor_attempt = { $what }
doctor_guard = { $what } { $state }
cli_export_same_place = { $first } and { $second } would both be written here
    .advice = export them one by one, each with its own --out
cli_export_already_package = { $problem } is already a package
    .advice = upload it as it is; only a native problem in a folder is exported
cli_export_in_the_way = this is in the way, and no export wrote it
    .advice = name another folder with --out
cli_export_exists = this is already there
    .advice = replace it with --force, or name another folder with --out
cli_export_not_rejudged = not rejudged: { $cause }
cli_export_heading_solution = solution
cli_export_heading_here = here
cli_export_no_solution = wrote { $written }; there is no solution to rejudge
cli_export_none_moved = wrote { $written }; no verdict moved
cli_export_moved = wrote { $written }; { $moved ->
    [one] 1 verdict
   *[other] { $moved } verdicts
} moved
progress_generating = generating
cli_gen_nothing_written = nothing was written
cli_gen_up_to_date = Every test and answer is up to date.
cli_init_exists = this is a problem set already
    .advice = add a problem with `judge new`, or CI files with `judge init --ci github`
cli_init_next = Next:
cli_init_set_source = For CI, set JUDGE_SOURCE in the job's file to where your judge comes from.
cli_init_hook = Turn the hook on with:
cli_new_bad_name = `{ $name }` cannot be a problem's name
    .advice = give a plain folder name, such as two-sum
cli_new_exists = this exists already
    .advice = choose another name
cli_new_next_for_suite =
    To make this example your own, rewrite the statement, the reference, the suite
    and problem.toml. Replace the programs in solutions/: ac/ and wa/ name the
    verdict that each must get. Then:
      cd { $folder }
      judge check
cli_new_next =
    This example adds up numbers. To make it your own, rewrite the statement, the
    reference and problem.toml. Delete what is in tests/, and replace the programs
    in solutions/: ac/, wa/ and tle/ name the verdict that each must get. Then:
      cd { $folder }
      judge add statement.md    # its samples; or name input files
      judge gen                 # the tests that problem.toml lists
      judge check
cli_file_written = written
cli_files_written = Wrote:
cli_advice_label = help
cli_standard_output = standard output
progress_line = { $activity }: { $done } of { $total }
progress_explaining = explaining
cli_run_no_reference = the problem has no reference solution
    .advice = name a file to judge, or add reference.rs, reference.cpp or the like
cli_run_unknown_test = there is no test `{ $unknown }`
cli_see_check = `judge check` lists every fault
progress_judging = judging
cli_stress_one_program = stress takes one program
    .advice = write `judge stress PROBLEM FILE`
cli_stress_open_quote = a quote in --args is not closed
    .advice = close it
cli_stress_no_generator = --args is for a generator, but there is none
    .advice = add --generator FILE
progress_stressing = stressing
cli_stress_to_add = To add it as a test:
cli_watching = Watching for changes; Ctrl-C stops.
cli_bad_time_factor = give a number from 0.01 to 100
cli_input_one_program = --input shows one program's output
    .advice = name a single file
cli_input_no_report = --input prints the program's own output, not a report
    .advice = leave out --format

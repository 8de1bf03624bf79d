toolchain_time_factor_out_of_range = `time_factor` of { $name } is { $time_factor }
    .advice = give a factor from 0.1 to 100
toolchain_language_without_command = the language `{ $name }` has no command
    .advice = give it `compile`, `run` or both
toolchain_placeholder_unknown = unknown placeholder `{"{"}{ $name }{"}"}`
toolchain_language_unknown = unknown language `{ $name }`
toolchain_new_language_needs_command = { $choices } A new language needs `compile` or `run`

toolchain_no_extension = the file has no extension and is no executable
toolchain_extension_unknown = no language has the extension .{ $extension }
toolchain_use_known_extension = use one of { $extensions }, or add the language to judge.toml
toolchain_foreign_executable = this is { $kind }, which cannot run on this machine
    .advice = ask for the source code
toolchain_kind_other_processor = an executable for another kind of processor
toolchain_kind_object_file = an object file or a damaged executable
toolchain_kind_windows = a Windows executable
toolchain_kind_macos = a macOS executable
toolchain_kind_java_class = a compiled Java class or a macOS executable
toolchain_too_many_files = the program has more than { $most } files
    .advice = hand in fewer

toolchain_tool_missing = `{ $tool }`, which { $language } programs need, is not installed
toolchain_install = install it, or set [languages.{ $language }] in judge.toml
toolchain_install_by = install it ({ $how }), or set [languages.{ $language }] in judge.toml
toolchain_install_either = { $first }, or { $second }
toolchain_repair = repair it, or set [languages.{ $language }] in judge.toml
toolchain_tool_fails = it does not work: { $said }
toolchain_tool_fails_silently = it does not work: it failed
toolchain_tool_hangs = it does not answer
toolchain_tool_cannot_start = it cannot be started: { $cause }

toolchain_language_broken = { $language } does not work here, even for a correct program: { $said }
toolchain_said_and_ended = { $said } (it { $ending })
toolchain_ended = (it { $ending })
toolchain_repair_language = repair the installation or [languages.{ $language }]; `judge doctor` tries it
toolchain_or_give_example = { $advice }. If your commands suit only certain programs, give one as `example` there
toolchain_or_move_temporary_folder = { $advice }. The sandbox may not work on the temporary folder's file system: point TMPDIR at a local disk

toolchain_builds_library = error: this builds a library, and no program to run
toolchain_compiler_ended = error: the compiler { $ending } (its limits: { $time }, { $memory }, { $disk } of files)
toolchain_compiler_cannot_write = the compiler could not write its files
toolchain_compiler_killed = the compiler was killed or starved by something outside the judge
    .advice = free some memory, lower -j, and run again
toolchain_folder_forbids_programs = programs cannot run from this folder
    .advice = point TMPDIR at a folder that is not mounted noexec
toolchain_warm_up_stopped = building the library of { $language } { $ending }
    .advice = run again; if it persists, see `judge doctor`

project_command_empty = `{ $key }` is empty
    .advice = give a command, or remove the key
project_run_builds = `run` cannot start { $tool }, since a test may build nothing
    .advice = name the program that the build makes, such as "./calc"
project_run_is_no_shell = no shell reads `run`
    .advice = give only the program and its arguments
project_is_executable = this is an executable, and the problem asks for a project to build
    .advice = ask for the source code
project_tool_missing = `{ $program }`, which this problem's build needs, is not installed
project_install_tool = install it ({ $how })
project_tool_broken = { $tool } does not work here, even for a correct project: { $said }
    .advice = repair its installation, or correct `flags`
project_command_missing = the build needs a command that this machine lacks: { $said }
    .advice = install it, correct `build`, or set the mark
project_fault_unclear = the build fails, and the problem's own command or files may be why: { $said }
    .advice = add a reference, which would tell, or set the mark
project_program_missing = error: the build must make `{ $wanted }`, but it made { $count ->
        [0] no program
       *[other] { $made }
    }
project_program_unclear = the build made { $count ->
        [0] no program
       *[other] { $made }
    }, and nothing says what to start
    .advice = set `run` in problem.toml
toolchain_folder_empty = this folder holds no file
    .advice = name a program, or the folder of one
project_reason_only_one = the only problem that asks for a project
project_build_file_missing = there is no { $name }, which { $tool } needs
    .advice = ask for it or set the mark; if students need not write one, put it in provided/
project_needs_library = the build needs a library that is not here, and nothing is downloaded: { $said }
    .advice = install it or put it in provided/, or set the mark
project_needs_newer_java = the project is written for Java { $wanted }, and does not compile with this machine's Java { $installed }
    .advice = install the newer JDK, or set the mark
project_name_in_other_case = the build asks for `{ $name }`, which is there in another letter case; Windows and macOS would find it
    .advice = rename the file and grade again, or set the mark

starter_project_build = How a submission's folder is built, and what is then started for each test.
starter_project_make = Hand in a folder with a Makefile, by which `make` builds the program `sum`.
starter_project_cargo = Hand in a Cargo package that builds the program `sum` and needs no other crates.
project_step_refused = the sandbox refused a step of the build: { $said }
    .advice = look at the build file, and set the mark

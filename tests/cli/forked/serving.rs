//! Which runs are forked, and that a plain start takes over from a fork that cannot serve.

use super::*;

/// A problem whose answers are "True", with a program that prints whether it is forked.
fn witness(tests: usize) -> Folder {
    let folder = Folder::new();
    folder.write("a.py", format!("print({IS_FORKED})"));
    for number in 0..tests {
        folder.write(format!("{number:02}.in"), "").write(format!("{number:02}.ans"), "True");
    }
    folder
}

/// A letter for each test: `f` if it was forked, and `p` if it was started plainly.
fn paths(folder: &Folder, variables: &[(&str, &str)]) -> String {
    let result = results(folder, "a.py", variables).remove(0);
    let letter = |test: &Value| match test["message"].as_str() {
        None if test["verdict"] == "AC" => 'f',
        Some(message) if message.ends_with("got False") => 'p',
        _ => panic!("{test:#}"),
    };
    result["tests"].as_array().unwrap_or_else(|| panic!("{result:#}")).iter().map(letter).collect()
}

#[test]
fn forking_starts_once_it_pays_and_only_for_our_own_command() {
    if !have("python3") {
        return;
    }
    let usual = paths(&witness(9), &[("JUDGE_FAST_PATHS", "")]);
    assert!(usual.starts_with('p') && usual.ends_with("fff"), "{usual}");

    let folder = witness(1);
    assert_eq!(paths(&folder, &[]), "f");
    for variable in [("JUDGE_FAST_PATHS", "off"), ("JUDGE_LANDLOCK_ABI", "0"), ("JUDGE_BACKEND", "portable")]
    {
        assert_eq!(paths(&folder, &[variable]), "p", "{variable:?}");
    }
    for (setting, path) in [
        ("flags = '-O'", "p"),
        ("run = 'python3 {source} own'", "p"),
        ("env = { PYTHONHASHSEED = 'random' }", "p"),
        ("env = { PYTHONPATH = '.' }", "p"),
        ("env = { PYTHONUNBUFFERED = '1', HOME = '/absent' }", "f"),
    ] {
        folder.write("judge.toml", format!("[languages.python]\n{setting}"));
        assert_eq!(paths(&folder, &[]), path, "{setting}");
    }
}

#[test]
fn a_program_with_a_destructor_in_any_of_its_files_is_not_forked() {
    if !have("python3") {
        return;
    }
    let folder = witness(1);
    folder.write("a.py", format!("import own\nprint({IS_FORKED})"));
    for (method, path) in [("close", "f"), ("__del__", "p")] {
        folder.write("own.py", format!("class A:\n    def {method}(self): pass"));
        assert_eq!(paths(&folder, &[]), path, "{method}");
    }
}

#[test]
fn an_installation_whose_start_leaves_something_to_share_is_not_forked() {
    if !have("python3") {
        return;
    }
    let folder = witness(1);
    for code in [
        "held = open(__file__)",
        "import _thread, time\n_thread.start_new_thread(time.sleep, (30,))",
        "print('starting', file=sys.stderr)",
    ] {
        customise(&folder, code, "");
        assert_eq!(paths(&folder, &[]), "p", "{code}");
    }
}

#[test]
fn a_plain_start_takes_over_from_a_server_or_a_fork_that_dies() {
    if !have("python3") {
        return;
    }
    // The probe is a server's first fork.
    let dying = "forks = []\nos.register_at_fork(before=lambda: forks.append(1))\n\
        os.register_at_fork(WHEN=lambda: len(forks) == 3 and os._exit(1))";
    let folder = witness(8);
    for when in ["after_in_parent", "after_in_child"] {
        customise(&folder, &dying.replace("WHEN", when), "");
        // After three such deaths, no server is started again.
        assert_eq!(paths(&folder, &[]), "fpfpfppp", "{when}");
    }
}

#[test]
fn a_fork_keeps_the_limits_and_a_plain_start_decides_near_them() {
    if !have("python3") {
        return;
    }
    let folder = witness(1);
    folder.write("problem.toml", "[limits]\ntime = '0.4s'\nmemory = '128MiB'\noutput = '1MiB'");
    for (source, verdict) in [("while True: pass", "TLE"), ("while True: print('x' * 999)", "OLE")] {
        folder.write("b.py", on_path(true) + source);
        assert_verdict(&results(&folder, "b.py", &[])[0], verdict);
    }
    folder.write("b.py", "held = b'x' * (300 << 20)");
    assert_verdict(&results(&folder, "b.py", &[])[0], "MLE");

    let resident =
        "int(open('/proc/self/statm').read().split()[1]) * __import__('os').sysconf('SC_PAGE_SIZE')";
    for (limits, work, path) in [
        ("time = '9s'", format!("held = b'x' * ((126 << 20) - {resident})"), "p"),
        ("time = '9s'", format!("held = b'x' * ((64 << 20) - {resident})"), "f"),
        ("time = '0.1s'", "import time\nwhile time.process_time() < 0.285: pass".to_owned(), "p"),
    ] {
        folder.write("problem.toml", format!("[limits]\n{limits}\nmemory = '128MiB'"));
        folder.write("a.py", format!("{work}\nprint({IS_FORKED}, flush=True)\n__import__('os')._exit(0)"));
        assert_eq!(paths(&folder, &[]), path, "{work}");
    }
}

/// The usual ending costs a fork as much as a plain start, so ordinary programs must not need it.
#[test]
fn ordinary_programs_skip_the_usual_ending() {
    if !have("python3") {
        return;
    }
    let folder = witness(1);
    // No fork looks at what it was born with.
    let mark = "class Mark:\n    def __del__(self, write=os.write): self.is_due and write(1, b'usual')\n\
        sys.mark = Mark()\nsys.mark.is_due = False";
    customise(&folder, mark, "");
    let programs = [
        "import sys, json, array, random, collections.abc\nisinstance(1, collections.abc.Sized)\nsys.exit(False)",
        "class A: pass\nwords = (word for word in open(0))\nwith open('/dev/null', 'w') as closed: pass",
        "import atexit\natexit.register(int)",
    ];
    for program in programs {
        folder.write("a.py", format!("import sys\nsys.mark.is_due = True\nprint({IS_FORKED})\n{program}"));
        assert_eq!(paths(&folder, &[]), "f", "{program}");
    }
    folder.write("a.py", "import sys\nsys.mark.is_due = True\nunclosed = open('/dev/null', 'w')");
    assert!(results(&folder, "a.py", &[])[0].to_string().contains("got usual"));
}

#[test]
fn the_syntax_check_is_forked_too() {
    if !have("python3") {
        return;
    }
    // Even without `site`, Python imports the module that a warning filter names.
    let hook = "class Warned(Warning): pass\n\
        def refuse(): raise SyntaxError('plain' if os.getpid() == sys.first_pid else 'forked')\n\
        sys.addaudithook(lambda event, facts: event == 'compile' and facts[1] == 'a.py' and refuse())";
    let folder = witness(1);
    customise(&folder, hook, "PYTHONWARNINGS = 'ignore::sitecustomize.Warned'");
    for (way, path) in [("eager", "SyntaxError: forked"), ("off", "SyntaxError: plain")] {
        let result = results(&folder, "a.py", &[("JUDGE_FAST_PATHS", way)]).remove(0);
        assert!(result["verdict"] == "CE" && result.to_string().contains(path), "{result:#}");
    }
}

#[test]
fn a_problems_own_programs_are_forked_too() {
    if !have("python3") {
        return;
    }
    let (folder, forked) = (Folder::new(), |source: &str| on_path(true) + source);
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
    let interactor = "import sys\nprint('1 2', flush=True)\nsys.exit(input() != '3')";
    folder
        .write("sum.py", forked("print(sum(map(int, input().split())), flush=True)"))
        .write("wrong.py", forked("print(4)"));
    for (problem, tool, source) in [("checked", "checker", checker), ("talk", "interactor", interactor)] {
        folder
            .write(format!("{problem}/{tool}.py"), forked(source))
            .write(format!("{problem}/tests/1.in"), "1 2\n")
            .write(format!("{problem}/tests/1.ans"), "3\n");
        let results = Value::from(results(&folder, &format!("{problem} sum.py wrong.py"), &[]));
        assert_eq!(column(&results, "verdict"), ["AC", "WA"], "{results:#}");
        assert!(!results.to_string().contains("other path"), "{results:#}");
    }
}

#[test]
fn a_dialogue_that_is_repeated_finds_nothing_of_the_first_try() {
    if !have("python3") {
        return;
    }
    let folder = witness(1);
    let interactor = "import sys\nopen('begun', 'x').close()\nsys.exit(input() != 'False')";
    folder
        .write("problem.toml", "[limits]\nmemory = '64MiB'")
        .write("interactor.py", interactor)
        .write("a.py", format!("held = b'x' * ({IS_FORKED} * 100 << 20)\nprint({IS_FORKED})"));
    assert_verdict(&results(&folder, "a.py", &[])[0], "AC");

    // A later pass is repeated from the first on, and so finds what that left and no more.
    let in_passes = |thinking: f64| {
        format!(
            "import os, sys, time\nis_first = not open(sys.argv[1]).read()\n\
            assert is_first != os.path.exists('True')\nopen(str(is_first), 'x').close()\n\
            if is_first: open('nextpass.in', 'w').write('second')\n\
            while not is_first and time.process_time() < {thinking}: pass\n\
            print(int(not is_first), flush=True)\nsys.exit(input() != 'done')"
        )
    };
    folder
        .write("problem.toml", "passes = 2\n[limits]\nmemory = '64MiB'")
        .write("interactor.py", in_passes(0.0))
        .write("a.py", format!("held = b'x' * (int(input()) * {IS_FORKED} * 100 << 20)\nprint('done')"));
    assert_verdict(&results(&folder, "a.py", &[])[0], "AC");

    // The same holds where the interactor thinks for longer than the submission may wait.
    folder
        .write("problem.toml", "passes = 2\n[limits]\ntime = '100ms'")
        .write("interactor.py", in_passes(1.9))
        .write("a.py", "input()\nprint('done')");
    assert_verdict(&results(&folder, "a.py", &[])[0], "AC");
}

#[test]
fn doctor_tries_the_guards_from_a_fork() {
    if !have("python3") {
        return;
    }
    let folder = Folder::new();
    let absent = ["c", "cpp", "rust", "pypy", "java", "javascript", "go", "pascal"]
        .map(|name| format!("[languages.{name}]\ncompile = 'absent-{name}'\n"));
    folder.write("judge.toml", absent.concat());
    folder.judge("doctor").exits(0).says("escaping from a forked Python is stopped");
    assert!(!Said::by(folder.command("doctor").env("JUDGE_FAST_PATHS", "off")).stdout.contains("forked"));
}

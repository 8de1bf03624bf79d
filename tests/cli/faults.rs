//! The judge is killed, its cache is damaged or shared, the disk is full: no mark moves.

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::*;

const MARKS: [&str; 5] = ["100.0", "75.0", "50.0", "25.0", "0.0"];

/// Five students whose programs are right up to different tests, and take a moment over each.
fn class() -> Folder {
    let folder = Folder::new();
    for test in 1..=8 {
        folder
            .write(format!("problems/echo/{test}.in"), test.to_string())
            .write(format!("problems/echo/{test}.ans"), test.to_string());
    }
    for student in 0..5 {
        let body =
            format!("int n; scanf(\"%d\", &n); usleep(4000); printf(\"%d\", n > {} ? n : 0);", 2 * student);
        folder.write(
            format!("submissions/s{student}/echo.c"),
            format!("#include <stdio.h>\n#include <unistd.h>\nint main(void) {{ {body} }}"),
        );
    }
    folder
}

fn grade(folder: &Folder) -> Value {
    let results = folder.judge("grade --format json").exits(0).json()["results"].take();
    assert_eq!(column(&results, "score"), MARKS);
    results
}

fn start(folder: &Folder, args: &str) -> Child {
    folder.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn fifty_kills_at_random_moments_move_no_mark_and_leave_nothing() {
    let folder = class();
    let start_time = Instant::now();
    grade(&folder);
    let whole = start_time.elapsed();
    let mut resumed = 0;
    for round in 0..50 {
        fs::remove_dir_all(folder.cache()).unwrap();
        let mut judge = start(&folder, "grade");
        // Golden-ratio steps cover the whole run evenly, in the same order each time.
        sleep(whole.mul_f64((f64::from(round) * 0.618).fract()));
        judge.kill().unwrap();
        judge.wait().unwrap();
        eventually("every process ends", || folder.processes().is_empty());
        resumed += usize::from(grade(&folder).to_string().contains("\"cached\":true"));
        assert_eq!(fs::read_dir(folder.tmp()).unwrap().count(), 0, "round {round}");
        assert!(
            !folder.files_in(&folder.cache()).iter().any(|file| file.parent().unwrap().ends_with("drafts"))
        );
    }
    assert!(resumed > 0, "no run resumed from the cache");
}

#[test]
fn a_signal_during_a_busy_loop_leaves_no_process_and_no_folder() {
    let folder = Folder::sum();
    folder
        .write("problem.toml", "[limits]\ntime = '40s'")
        .write("a.c", "int main(void) { for (;;) {} }")
        .write("b.c", SUM_C);
    let is_program = |pid: &u32| {
        fs::read_to_string(format!("/proc/{pid}/comm")).is_ok_and(|name| name.starts_with("judge_program"))
    };
    let running = || folder.processes().into_iter().find(is_program);
    for (signal, code) in [(Signal::INT, Some(130)), (Signal::TERM, Some(143)), (Signal::KILL, None)] {
        let judge = start(&folder, "run a.c");
        eventually("the program starts", || running().is_some());
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let output = judge.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (code, 0));
        if code.is_none() {
            eventually("every process ends", || folder.processes().is_empty());
            folder.judge("run b.c").exits(0);
        }
        assert_eq!((folder.processes().len(), fs::read_dir(folder.tmp()).unwrap().count()), (0, 0));
    }

    let judge = start(&folder, "run a.c");
    eventually("the program starts", || running().is_some());
    let status = fs::read_to_string(format!("/proc/{}/status", running().unwrap())).unwrap();
    let launcher =
        status.lines().find_map(|line| line.strip_prefix("PPid:")).unwrap().trim().parse().unwrap();
    kill_process(Pid::from_raw(launcher).unwrap(), Signal::KILL).unwrap();
    assert_eq!(judge.wait_with_output().unwrap().status.code(), Some(3));
    eventually("the program dies with its launcher", || folder.processes().is_empty());
}

#[test]
fn under_nohup_a_closed_terminal_stops_nothing() {
    let folder = Folder::sum();
    folder.write("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main(void) { sleep(1); puts(\"3\"); }");
    let mut judge = Background(
        folder.program("nohup").args([JUDGE, "run", "a.c"]).stdout(Stdio::null()).spawn().unwrap(),
    );
    eventually("the judge is at work", || fs::read_dir(folder.tmp()).unwrap().count() > 0);
    kill_process(Pid::from_child(&judge.0), Signal::HUP).unwrap();
    assert_eq!(judge.0.wait().unwrap().code(), Some(0));
}

#[test]
fn a_damaged_cache_gives_the_same_marks() {
    let folder = class();
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().step_by(97).for_each(|byte| *byte ^= 1),
        |bytes| {
            for at in memchr::memmem::find_iter(&bytes.clone(), b"\"WA\",\"score\":0") {
                bytes[at..at + 14].copy_from_slice(b"\"AC\",\"score\":1");
            }
        },
    ];
    grade(&folder);
    for damage in damages {
        let mut changed = 0;
        for file in folder.files_in(&folder.cache()) {
            let original = fs::read(&file).unwrap();
            let mut bytes = original.clone();
            damage(&mut bytes);
            changed += usize::from(bytes != original);
            fs::write(file, bytes).unwrap();
        }
        assert!(changed > 0);
        grade(&folder);
    }
}

#[test]
fn four_judges_can_share_a_cache_that_someone_keeps_deleting() {
    let folder = class();
    std::thread::scope(|scope| {
        let judges: Vec<_> = (0..4).map(|_| scope.spawn(|| drop((grade(&folder), grade(&folder))))).collect();
        for _ in 0..3 {
            sleep(Duration::from_millis(300));
            let _ = fs::remove_dir_all(folder.cache());
        }
        judges.into_iter().for_each(|judge| judge.join().unwrap());
    });
    grade(&folder);
    assert!(!grade(&folder).to_string().contains("\"cached\":false"));
}

#[test]
fn a_full_disk_is_je_and_never_a_students_verdict() {
    let folder = Folder::new();
    let on_small_disk = |kib: u32, command: &str| {
        let script = format!("mount -t tmpfs -o size={kib}k tmpfs \"$TMPDIR\" && exec \"$0\" {command}");
        Said::by(folder.program("unshare").args(["-Urm", "sh", "-c", &script, JUDGE]))
    };
    if !have("unshare")
        || (on_small_disk(4, "--version").code != 0 && !skip("this user may not make a mount namespace"))
    {
        return;
    }
    folder
        .write("problem.toml", "files = { output = 'big.out' }")
        .write("1.in", "1\r\n".repeat(100_000))
        .write("1.ans", "3");
    folder.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { fprintf(fopen(\"big.out\", \"w\"), \"%4000000d\", 3); }",
    );
    // Too small in turn for the source, the linker, the clean input and the output.
    for kib in [4, 8, 300, 900, 3000] {
        let report = on_small_disk(kib, "run a.c --format json").exits(3).says("the disk is full").json();
        assert_verdict(&report["results"][0], "JE");
    }
    on_small_disk(20_000, "run a.c").exits(0);
}

#[test]
fn a_closed_stdout_is_no_panic() {
    let folder = class();
    for args in
        ["grade", "grade --format json", "run submissions/s0/echo.c", "--help", "man", "completions bash"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Said::by(folder.command(args).stdout(writer)).exits(0).stderr, "", "{args}");
    }
}

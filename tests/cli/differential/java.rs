//! Java's short cuts: the compiler that stays, and the archive of classes. One test, since the archive takes seconds to make.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::Value;

use super::{Idiom, Plain, WAYS, agrees_by};
use crate::support::*;

/// It compiles our own programs and those named `Plain`, so any other that gets built was built by the resident.
const JAVAC: &str = r#"#!/bin/sh
case "$*" in
  *XshowSettings*) echo "java.home = @JDK" ;;
  *Plain* | *Resident.java | *Typical.java) ;;
  *) echo "not for the plain javac" >&2; exit 1 ;;
esac
PATH='@PATH' exec javac "$@"
"#;

/// It shows programs how they were started, and obeys the file `orders/now`.
const JAVA: &str = r#"#!/bin/sh
export JAVA_ARGUMENTS="$*"
read order < '@JDK/orders/now'
case "$order $*" in
  demand*SharedArchiveFile* | demand*Resident) ;;
  demand*) exit 9 ;;
  refuse*) set -- -XX:-UseCompressedOops "$@" ;;
esac
PATH='@PATH' exec java "$@"
"#;

/// Passes the test if its input names the short cuts that it was started with.
const PROBE: &str = r#"class NAME { public static void main(String[] a) {
    String flags = System.getenv("JAVA_ARGUMENTS"), taken = "plain";
    if (flags.contains("ArchiveRelocationMode")) taken = flags.contains("SharedArchiveFile") ? "archive" : "flags";
    if (flags.contains("NotifyFreq")) taken = taken.concat("+later");
    System.out.println(taken);
    MORE
} }"#;

/// The installed JDK behind scripts that tell which way was taken.
struct Watched {
    folder: Folder,
    jdk: PathBuf,
    path: String,
}

impl Watched {
    fn new() -> Self {
        let folder = Folder::new();
        let (jdk, usual) = (folder.cache().with_file_name("jdk"), std::env::var("PATH").unwrap());
        for (name, script) in [("bin/javac", JAVAC), ("bin/java", JAVA)] {
            let script = script.replace("@JDK", jdk.to_str().unwrap()).replace("@PATH", &usual);
            folder.write(jdk.join(name), script);
            fs::set_permissions(jdk.join(name), Permissions::from_mode(0o755)).unwrap();
        }
        let watched = Self { path: format!("{}:{usual}", jdk.join("bin").display()), folder, jdk };
        watched.order("none");
        watched
    }

    fn order(&self, order: &str) {
        self.folder.write(self.jdk.join("orders/now"), format!("{order}\n"));
    }

    fn results(&self, args: &str, variables: &[(&str, &str)]) -> Value {
        let mut command = self.folder.command(&format!("run -j 1 --no-cache --format json {args}"));
        Said::by(command.env("PATH", &self.path).envs(variables.iter().copied())).json()["results"].take()
    }

    #[track_caller]
    fn starts(&self, program: &str, input: &str, variables: &[(&str, &str)], short_cuts: &str) {
        self.folder.write("probe/1.in", input).write("probe/1.ans", short_cuts);
        assert_verdict(&self.results(&format!("probe {program}"), variables)[0], "AC");
    }
}

#[test]
fn the_short_cuts_serve_and_change_nothing() {
    if !have("javac") {
        return;
    }
    let watched = Watched::new();
    grade_a_class(&watched);

    watched.order("demand");
    let plain = Plain { language: "java", corpus: "java", build: "javac *.java", run: "java $1" };
    // Another JDK, as the unwatched one seems to be, has no archive yet.
    agrees_by(&watched.folder, &plain, &[WAYS[0], ("PATH", &watched.path)]);
    guards_hold(&watched);

    watched.order("none");
    plain_way_takes_over(&watched);
}

/// It has the archive made, and leaves the idioms in the cache as the resident compiled them.
fn grade_a_class(watched: &Watched) {
    let folder = &watched.folder;
    let mut names = Vec::new();
    let mut hand_in = |name: String, text: &str| {
        folder.write(format!("{}/{name}.java", names.len()), text.replace("NAME", &name));
        names.push(format!("{}/{name}.java", names.len()));
    };
    let uses_helper =
        "class NAME { public static void main(String[] a) { System.out.println(Helper.SUM); } }";
    let with_sum = |sum: u32| format!("{uses_helper} class Helper {{ static final int SUM = {sum}; }}");
    hand_in("PlainFirst".to_owned(), &with_sum(3));
    hand_in("Same".to_owned(), &with_sum(3));
    hand_in("Same".to_owned(), &with_sum(4));
    for number in 0..7 {
        hand_in(format!("Student{number}"), &with_sum(3));
    }
    let idioms = Idiom::all("java").into_iter().enumerate();
    names.extend(
        idioms.map(|(at, idiom)| format!("work-{at}/{}", idiom.copy_to(folder, &format!("work-{at}")))),
    );

    folder.write("sum/1.in", "1 2\n").write("sum/1.ans", "3\n");
    let verdicts = column(&watched.results(&format!("sum {}", names.join(" ")), &[]), "verdict");
    assert_eq!(verdicts[..10], ["AC", "AC", "WA", "AC", "AC", "AC", "AC", "AC", "AC", "AC"]);

    // An earlier student's class is gone when the next is compiled.
    folder
        .write("a/A.java", with_sum(5).replace("NAME", "A"))
        .write("b/B.java", with_sum(3).replace("NAME", "B"));
    folder.write("c/C.java", uses_helper.replace("NAME", "C"));
    let results =
        Said::by(&mut folder.command("run -j 1 --format json sum a/A.java b/B.java c/C.java")).json();
    assert_eq!(column(&results["results"], "verdict"), ["WA", "AC", "CE"]);
    eventually("the compilers end with the judge", || folder.processes().is_empty());
}

/// Each attempt is aimed at something that the test made, and succeeds without the sandbox.
fn guards_hold(watched: &Watched) {
    let (folder, listener) = (&watched.folder, TcpListener::bind("127.0.0.1:0").unwrap());
    let attempts = [
        ("read", folder.path("guards/read.ans").display().to_string()),
        ("create", folder.path("left").display().to_string()),
        ("tcp", listener.local_addr().unwrap().port().to_string()),
        ("fork", "/bin/true".to_owned()),
        ("write-archive", "-".to_owned()),
        ("beside-archive", "-".to_owned()),
    ];
    folder.write(
        "PlainAttempts.java",
        include_str!("../../fixtures/Attempts.java").replace("Attempts", "PlainAttempts"),
    );
    for (flags, abi, answer) in [("", "1", "refused"), ("", "99", "refused"), ("--sandbox off", "99", "done")]
    {
        for (name, target) in &attempts {
            folder.write(format!("guards/{name}.in"), format!("{name} {target}"));
            folder.write(format!("guards/{name}.ans"), answer);
        }
        let results =
            watched.results(&format!("guards PlainAttempts.java {flags}"), &[("JUDGE_LANDLOCK_ABI", abi)]);
        assert_eq!(column(&results[0]["tests"], "verdict"), ["AC"; 6], "{results:#}");
    }
}

/// Or else a verdict would depend on whether the archive was there yet.
fn near_a_limit_the_plain_way_decides(watched: &Watched) {
    // It uses up just its time, unless it was started plainly.
    let spin =
        "java.lang.management.ThreadMXBean clock = java.lang.management.ManagementFactory.getThreadMXBean();
        while (taken != \"plain\" && clock.getCurrentThreadCpuTime() < 800_000_000L) {}";
    watched
        .folder
        .write("PlainSlow/PlainSlow.java", PROBE.replace("NAME", "PlainSlow").replace("MORE", spin));
    for (program, limit, way) in [
        ("PlainSlow", "time = '400ms'", "plain"),
        ("Plain", "memory = '4MiB'", "plain"),
        ("Plain", "time = '5s'", "archive+later"),
    ] {
        watched.folder.write("probe/problem.toml", format!("[limits]\n{limit}"));
        watched.starts(&format!("{program}/{program}.java"), "", &[], way);
    }
}

fn plain_way_takes_over(watched: &Watched) {
    let folder = &watched.folder;
    for (name, more) in [("Plain", ""), ("PlainSet", "new java.util.HashSet<>().add(new Object());")] {
        folder.write(format!("{name}/{name}.java"), PROBE.replace("NAME", name).replace("MORE", more));
    }
    let probe = "Plain/Plain.java";
    watched.starts(probe, "", &[], "archive+later");
    watched.starts(probe, &"1 ".repeat(1000), &[], "archive");
    watched.starts("PlainSet/PlainSet.java", "", &[], "flags+later");
    watched.starts(probe, "", &[("JUDGE_FAST_PATHS", "off")], "plain");

    near_a_limit_the_plain_way_decides(watched);

    watched.order("refuse");
    watched.starts(probe, "", &[], "plain");
    watched.order("none");

    let archive =
        folder.files_in(&folder.cache()).into_iter().max_by_key(|file| file.metadata().unwrap().len());
    let archive = archive.unwrap();
    let mut damaged = fs::read(&archive).unwrap();
    damaged[1 << 20] ^= 1;
    fs::write(archive, damaged).unwrap();
    watched.starts(probe, "", &[], "plain");
}

//! Who is said to fail in the same way.

use regex::Regex;

use crate::class::support::course;
use crate::support::{Folder, have};

/// The key and the members of each group in a section of the report.
fn groups(folder: &Folder, section: &str) -> Vec<(String, String)> {
    let page = folder.read("out/report.html");
    let section = page
        .split_once(&format!("<section id=\"{section}\">"))
        .unwrap()
        .1
        .split_once("</section>")
        .unwrap()
        .0;
    let (key, person) =
        (Regex::new("data-key=\"(.*?)\"").unwrap(), Regex::new("\"person\".*?>(.*?)<").unwrap());
    let group = |card: &str| {
        let members: Vec<&str> = person.captures_iter(card).map(|found| found.extract::<1>().1[0]).collect();
        (key.captures(card).map_or(String::new(), |found| found[1].to_owned()), members.join(" "))
    };
    section.split("class=\"card group\"").skip(1).map(group).collect()
}

fn members(folder: &Folder, section: &str) -> Vec<String> {
    groups(folder, section).into_iter().map(|(_, members)| members).collect()
}

fn graded(programs: &[(&str, &str)]) -> Folder {
    let folder = course();
    for (student, program) in programs {
        folder.write(format!("in/{student}/sum.py"), program);
    }
    folder.judge("grade in --problem sum --out out").exits(0);
    folder
}

#[test]
fn crashes_are_grouped_by_the_exception_and_its_place() {
    if !have("python3") {
        return;
    }
    let folder = graded(&[
        ("ada", "a = int(input())\nb = int(input())\nprint(a + b)"),
        ("bo", "# mine\n\nfirst=int( input() )\nprint(first + int(input()))"),
        ("cy", "print(int(input()))"),
        ("di", "import no_such_module"),
        ("ed", "\nimport no_such_module\n"),
        ("flo", "import another_absent_one"),
        ("gus", "print(1 // 0)"),
        ("hal", "raise SystemExit(1)"),
        ("ivy", "import sys\nprint(0)\nsys.exit(1)"),
        ("jo", "print(1 +)"),
        ("kai", "a = 1\nprint(1 +)"),
        ("lu", "a = = 1"),
    ]);
    let found = groups(&folder, "same-failures");
    assert_eq!(members(&folder, "same-failures"), ["ada bo", "di ed", "jo kai"]);
    assert!(folder.read("out/report.html").contains("<pre>a = int(input())</pre>"));
    assert!(folder.read("out/feedback/gus.html").contains("<p class=\"line-note RE\">ZeroDivisionError"));

    // Neither other students, nor the locale nor a fresh run changes a key.
    std::fs::remove_dir_all(folder.path("in/ada")).unwrap();
    folder.write("in/al/sum.py", "n = int(input())");
    folder.judge("grade in --problem sum --out out --locale zh --no-cache").exits(0);
    assert_eq!(
        groups(&folder, "same-failures")[..2],
        [(found[0].0.clone(), "al bo".to_owned()), found[1].clone()]
    );
}

#[test]
fn wrong_answers_are_grouped_by_the_whole_output_of_every_test() {
    if !have("python3") {
        return;
    }
    let read = "a, b = map(int, input().split())\n";
    let folder = graded(&[
        ("ada", &format!("{read}print(a * b)")),
        ("bo", "import math\nprint(math.prod(int(x) for x in input().split()))"),
        // Each of these is wrong on the first test as the others are.
        ("cy", &format!("{read}print(b)")),
        ("di", &format!("{read}print(a * b)\nprint('done')")),
    ]);
    assert_eq!(members(&folder, "same-failures"), ["ada bo"]);
}

#[test]
fn programs_that_call_different_functions_are_not_the_same() {
    if !have("python3") {
        return;
    }
    let adds = "from functools import reduce\nfrom operator import *\na = list(map(int, input().split()))\nprint(reduce(add, a))";
    let renamed = adds.replace("\na =", "\nxs =").replace(", a)", ", xs)");
    let folder = graded(&[("ada", adds), ("bo", &adds.replace("add", "mul")), ("cy", &renamed)]);
    let report: serde_json::Value = serde_json::from_str(&folder.read("out/report.json")).unwrap();
    let [ada, bo, cy] = [0, 1, 2].map(|at| report["results"][at]["grading"]["fingerprint"].as_str().unwrap());
    assert!(ada == cy && ada != bo);
}

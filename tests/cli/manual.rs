//! The manual is true: its commands run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let readmes = ["README.md", "README.zh.md"].map(|name| Path::new(REPOSITORY).join(name));
    docs.chain(readmes).map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The fenced blocks of a page, each with its info string.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// Everything that the manual's commands name. The problems are small stand-ins, to be quick.
fn world() -> Folder {
    let folder = Folder::new();
    folder
        .write("judge.toml", "[assignments.hw3]\nproblems = ['maze-paths', 'teleport']\n")
        .write("class.csv", "id\n001\n");
    folder.judge("new maze-paths --language c").exits(0);
    folder.judge("new teleport --language c").exits(0);
    let right = folder.read("problems/maze-paths/reference.c");
    for name in
        ["a.cpp", "submissions/001/maze-paths.c", "hw3/round1/teleport/main-001.c", "day1/source/001/sum.c"]
    {
        folder.write(name, &right);
    }
    folder
        .write("new.in", "3\n7 8 9\n")
        .write("slow.py", "print(sum(map(int, open(0).read().split()[1:])))")
        .write("gen.py", "print(1)\nprint(5)");
    folder.write("07.in", "0\n").write("pillars.in", "2\n5 6\n");
    for set in ["contest/hello", "day1/data"] {
        folder.write(format!("{set}/1.in"), "1\n5\n").write(format!("{set}/1.ans"), "5\n");
    }
    let subtask = r#"{"fullScore": 100, "timeLimit": 1000, "memoryLimit": 256, "inputFiles": ["1.in"], "outputFiles": ["1.ans"]}"#;
    let task = r#""problemTitle": "sum", "sourceFileName": "sum", "standardInputCheck": true, "standardOutputCheck": true, "taskType": 0, "comparisonMode": 1"#;
    folder.write(
        "day1/day1.cdf",
        format!(r#"{{"version": "1.0", "tasks": [{{{task}, "testCases": [{subtask}]}}]}}"#),
    );
    Said::by(
        folder
            .program("sh")
            .args(["-c", "(cd submissions && zip -qr ../hw3.zip .) && zip -qj hello.zip contest/hello/*"]),
    )
    .exits(0);
    let mut roster = rust_xlsxwriter::Workbook::new();
    roster.add_worksheet().write_column(0, 0, ["学号", "001"]).unwrap();
    roster.save(folder.path("class.xlsx")).unwrap();
    folder
}

/// A search gets a second instead of its whole budget. The stand-in's tests may well have a hole.
fn hurried(line: &str) -> String {
    match line.split(' ').nth(1) {
        Some("stress") => format!("{line} --time 1s --seed 1\n"),
        Some("audit") => format!("{line} --time 1s || test $? = 1\n"),
        _ => format!("{line}\n"),
    }
}

#[test]
fn every_judge_command_in_the_manual_runs() {
    if !["g++", "python3", "zip"].into_iter().all(have) {
        return;
    }
    let path = format!("{}:{}", Path::new(JUDGE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (world, mut ran) = (world(), std::collections::HashSet::new());
    for (page, text) in pages() {
        for (kind, block) in blocks(&text) {
            let commands = block
                .lines()
                .filter_map(|line| if kind == "sh" { Some(line) } else { line.strip_prefix("$ ") });
            let commands: Vec<&str> = commands
                .map(|line| line.split(" #").next().unwrap().trim())
                .filter(|line| !line.starts_with("cargo "))
                .collect();
            if !commands.iter().any(|line| line.contains("judge ")) || !ran.insert(commands.join("\n")) {
                continue;
            }
            let folder = Folder::new();
            Said::by(world.program("cp").args(["-r", "."]).arg(folder.path(""))).exits(0);
            let mut shell = folder.program("sh");
            shell
                .args(["-ec", &commands.iter().map(|line| hurried(line)).collect::<String>()])
                .env("PATH", &path)
                .env("JUDGE_CACHE_DIR", world.cache());
            let said = Said::by(&mut shell);
            let shown_code = i32::from(block.contains("\nerror["));
            assert_eq!(
                said.code,
                shown_code,
                "{}: {commands:?}\n{}{}",
                page.display(),
                said.stdout,
                said.stderr
            );
        }
    }
    assert!(ran.len() >= 10);
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let anchor = |heading: &str| -> String {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    for (page, text) in pages() {
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_section = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == section)
            };
            assert!(target.exists() && (section.is_empty() || has_section()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_command_has_examples_completions_and_a_place_in_the_manual() {
    let folder = Folder::new();
    let help = folder.judge("--help").exits(0).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 14, "{names:?}");
    let (man, completions) =
        (folder.judge("man").exits(0).stdout, folder.judge("completions fish").exits(0).stdout);
    let table = fs::read_to_string(Path::new(REPOSITORY).join("docs/commands.md")).unwrap();
    for name in names {
        folder.judge(&format!("{name} --help")).exits(0).says("Examples:").says(&format!("judge {name}"));
        assert!(
            man.contains(&format!("JUDGE {}", name.to_uppercase()))
                && completions.contains(&format!("-a \"{name}\"")),
            "{name}"
        );
        assert!(table.contains(&format!("`{name}")), "{name}");
    }
}

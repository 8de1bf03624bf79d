//! A small course, and ways to look at how a class was matched and marked.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, column};

pub const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)\n";
pub const MAX: &str = "print(max(map(int, input().split())))\n";
/// Right on the sample and on one of the two hidden tests of `sum`.
pub const HALF: &str = "a, b = map(int, input().split())\nprint(abs(a) + b)\n";

pub const ROSTER: &str = "学号,姓名\n00260101,林晓舟\n00260102,周云帆\n00260103,许知夏\n";

/// The problems `sum` (求和) and `max`, which make up `hw3`, and `extra`.
pub fn course() -> Folder {
    let folder = Folder::new();
    let assignment = "[assignments.hw3]\nproblems = [\"sum\", \"max\"]\ndue = 2026-10-08T23:59:00+08:00\n";
    folder.write("judge.toml", assignment).write("class.csv", ROSTER);
    folder.write("problems/sum/problem.toml", "title = \"求和 (Add two)\"\naliases = [\"P1001\"]\n");
    for (slug, answers) in [("sum", [3, 7_310_461, 5]), ("max", [2, 7_310_000, 9]), ("extra", [0, 0, 0])] {
        let tests = [("sample/1", "1 2"), ("secret-large", "7310000 461"), ("secret-negative", "-4 9")];
        for ((name, input), answer) in tests.into_iter().zip(answers) {
            folder.write(format!("problems/{slug}/tests/{name}.in"), format!("{input}\n"));
            folder.write(format!("problems/{slug}/tests/{name}.ans"), format!("{answer}\n"));
        }
    }
    folder
}

/// A course with these files under `in/`, each with other content. A name that ends in `/` is a folder.
pub fn handed_in(files: &[&str]) -> Folder {
    let folder = course();
    for (number, file) in files.iter().enumerate() {
        match file.strip_suffix('/') {
            Some(empty) => std::fs::create_dir_all(folder.path("in").join(empty)).unwrap(),
            None => _ = folder.write(format!("in/{file}"), format!("int main() {{ return {number}; }}\n")),
        }
    }
    folder
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn dry_run(folder: &Folder, args: &str) -> Value {
    let assignment = if args.contains("--problem") { "" } else { "--assignment hw3" };
    folder.report(&format!("grade --dry-run {assignment} {args}"))
}

/// `student problem file` for every file that counts, with only the file's last name.
pub fn matched(report: &Value) -> Vec<String> {
    let files = report["class"]["matches"].as_array().unwrap_or_else(|| panic!("{report:#}"));
    let lines = files.iter().filter(|file| file["problem"].is_string()).flat_map(|file| {
        let name = file["file"].as_str().unwrap().rsplit('/').next().unwrap();
        let late = if file["late"].is_null() { "" } else { " late" };
        let line = move |id: &Value| {
            format!("{} {} {name}{late}", id.as_str().unwrap(), file["problem"].as_str().unwrap())
        };
        file["students"].as_array().unwrap().iter().map(line)
    });
    let mut lines: Vec<String> = lines.collect();
    lines.sort();
    lines
}

/// The codes of the errors and warnings, in order of the alphabet.
pub fn codes(report: &Value) -> Vec<String> {
    let both = column(&report["findings"], "code").into_iter().zip(column(&report["findings"], "severity"));
    let mut codes: Vec<String> =
        both.filter(|(_, severity)| severity != "note").map(|(code, _)| code).collect();
    codes.sort();
    codes
}

/// The lines of `out/grades.csv` below the headings.
pub fn grades(folder: &Folder) -> Vec<String> {
    folder.read("out/grades.csv").lines().skip(1).map(str::to_owned).collect()
}

/// The cells of a workbook's first tab: text in quotes, numbers bare.
pub fn cells(folder: &Folder, name: &str) -> Vec<String> {
    use calamine::{Data, Reader};
    let range =
        calamine::open_workbook_auto(folder.path(name)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let cell =
        |cell: &Data| if let Data::String(text) = cell { format!("'{text}'") } else { cell.to_string() };
    range.rows().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",")).collect()
}

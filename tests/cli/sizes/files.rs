//! Downloads, sources, settings and reports.

use std::fs::File;

use super::{capped, claiming};
use crate::class::support::{SUM, course, zip};
use crate::support::{Folder, SUM_C, column};

/// It takes no room on the disk.
fn sparse(folder: &Folder, name: &str, size: u64) {
    File::options().write(true).open(folder.write(name, "").path(name)).unwrap().set_len(size).unwrap();
}

#[test]
fn inner_zips_count_towards_the_download() {
    let (folder, work) = (course(), claiming(zip(&[("sum.py", SUM.as_bytes())]), 250 << 20));
    let names: Vec<String> = (0..17).map(|student| format!("{}.zip", 1001 + student)).collect();
    let entries: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &work[..])).collect();
    entries.iter().for_each(|(name, bytes)| _ = folder.write(format!("in/{name}"), bytes));
    for download in ["hw.zip", "in"] {
        capped(folder.write("hw.zip", zip(&entries)), &format!("grade {download} --problem sum --dry-run"))
            .exits(2)
            .says(&format!(
                "{download}: with the archives in it, the download unpacks to more than the limit of 4096 MiB"
            ))
            .says("the largest is `1017.zip`");
    }
}

#[test]
fn archives_without_a_list_count_as_they_are_unpacked() {
    let (folder, mut header) = (course(), tar::Header::new_gnu());
    header.set_path(".git").unwrap();
    header.set_size(0);
    header.set_cksum();
    folder.write("1000.tar", header.as_bytes().repeat(9600));
    std::fs::create_dir(folder.path("in")).unwrap();
    for student in 1001..=1021 {
        std::fs::hard_link(folder.path("1000.tar"), folder.path(format!("in/{student}.tar"))).unwrap();
    }
    capped(&folder, "grade in --problem sum --dry-run").exits(2).says("more than the limit of 200000 files");
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = course();
    for name in ["in/ada/sum.c", "in/ada/old/sum.c", "in/bo/sum.py", "huge.csv", "huge.json"] {
        sparse(&folder, name, 1 << 40);
    }
    folder.write("in/cy/sum.py", SUM);
    let said = capped(&folder, "grade in --problem sum --out out --format json");
    let report = said.says("the file has 1024 GiB, above the limit of 16 MiB").json();
    assert_eq!(column(&report["results"], "status"), ["error", "error", "judged"]);

    capped(&folder, "run sum in/bo/sum.py").says("above the limit of 16 MiB");
    for flag in ["roster", "adjustments", "matches", "fill"] {
        let said = capped(&folder, &format!("grade in --problem sum --out other --{flag} huge.csv"));
        said.exits(2).says("huge.csv: the file has 1024 GiB, above the limit of 32 MiB");
    }
    sparse(&folder, "hw.zip", 3 << 30);
    for name in ["hw.zip", "huge.json"] {
        capped(&folder, &format!("merge {name}")).exits(2).says(&format!("{name}:1:")).says("expected value");
    }
}

#[test]
fn a_program_whose_data_is_past_a_limit_awaits_review() {
    let folder = course();
    for (student, count, size) in [("ada", 80, 16 << 20), ("bo", 1, 17 << 20)] {
        let names: Vec<String> = (0..count).map(|number| format!("words{number}.txt")).collect();
        names.iter().for_each(|name| sparse(&folder, &format!("in/{student}/{name}"), size));
        folder.write(format!("in/{student}/sum.py"), format!("for name in {names:?}: open(name)\n{SUM}"));
    }
    let said = capped(&folder, "grade in --problem sum --format json");
    let said = said.says("more than 256 MiB together").says("words0.txt: the file has 17 MiB");
    assert_eq!(column(&said.json()["results"], "status"), ["review", "review"]);
}

#[test]
fn large_settings_are_refused_before_they_are_parsed() {
    let folder = Folder::sum();
    for (settings, refusal) in [
        (format!("aliases = [{}]", "1,".repeat(15 << 19)), "above the limit of 4 MiB"),
        (format!("aliases = [{}]", "{a.a.a.a.a.a=1},".repeat(200_000)), "more than 250000 keys and values"),
    ] {
        for name in ["problem.toml", "judge.toml"] {
            capped(folder.write(name, &settings), "gen").exits(2).says(name).says(refusal);
            std::fs::remove_file(folder.path(name)).unwrap();
        }
    }
}

#[test]
fn the_lock_file_of_the_most_tests_is_read() {
    let (folder, hash) = (Folder::sum(), "a".repeat(64));
    let line = |number| format!("\"random-{number}\" = {{ input = \"{hash}\", answer = \"{hash}\" }}\n");
    folder
        .write("tests.lock", format!("version = 1\n[tests]\n{}", String::from_iter((0..100_000).map(line))));
    capped(folder.write("a.c", SUM_C), "run a.c").says("(and 99999 more)");
    folder.write("tests.lock", format!("tests = [{}]", "{a.a.a.a.a.a=1},".repeat(74_000)));
    capped(&folder, "run a.c").exits(2).says("tests.lock:1");
}

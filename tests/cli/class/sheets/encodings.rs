//! Sheets that are too short for a detector.

use encoding_rs::{BIG5, Encoding, GBK, WINDOWS_1251};

use super::{on_paper, students, totals};
use crate::class::support::{dry_run, handed_in, matched};

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

#[test]
fn headings_tell_a_short_rosters_encoding() {
    let folder = handed_in(&["101/sum.c"]);
    for (encoding, headings, name) in [
        (GBK, "学号,姓名", "郑伟"),
        (GBK, "学号,name", "叶茂"),
        (GBK, "id,姓名", "谢"),
        (BIG5, "學號,姓名", "許功"),
    ] {
        folder.write("class.csv", encoded(encoding, &format!("{headings}\n101,{name}\n")));
        let report = dry_run(&folder, "in --roster class.csv");
        assert_eq!(students(&report), [format!("101 {name}")]);
        assert!(report.to_string().contains(&format!("read as {}, which is a guess", encoding.name())));
    }
}

#[test]
fn a_stated_encoding_needs_no_note() {
    let folder = handed_in(&["101/sum.c"]);
    let report = dry_run(
        folder.write("class.csv", encoded(WINDOWS_1251, "id,name\n101,Ян\n")),
        "in --roster class.csv --encoding cp1251",
    );
    assert_eq!(students(&report), ["101 Ян"]);
    assert!(!report.to_string().contains("guessed-encoding"));
}

#[test]
fn the_classs_names_tell_the_encoding_of_the_other_sheets() {
    let folder = on_paper();
    folder.write("class.csv", "id,name\nada,郑伟\nbo,許功\n");
    let grade = "grade in --assignment hw3 --roster class.csv --out out";
    for (encoding, name, marks) in [(GBK, "郑伟", ["60.0", "null"]), (BIG5, "許功", ["null", "60.0"])] {
        folder.write(
            "marks.csv",
            encoded(encoding, &format!("student,problem,mark,reason\n{name},sum,60,why\n")),
        );
        let sheet = |mark: &str| encoded(encoding, &format!("name,hw3\r\n{name},{mark}\r\n"));
        folder.write("own.csv", sheet(""));
        assert_eq!(totals(&folder.report(&format!("{grade} --adjustments marks.csv --fill own.csv"))), marks);
        assert_eq!(std::fs::read(folder.path("out/own-filled.csv")).unwrap(), sheet("60"));
    }
    folder.write("in/ada/x.c", "int main() {}");
    folder.write("own.csv", encoded(GBK, "file,student,problem\nada/x.c,郑伟,max\n"));
    assert_eq!(matched(&dry_run(&folder, "in --roster class.csv --matches own.csv")), ["ada max x.c"]);
}

#[test]
fn a_note_in_an_unknown_encoding_keeps_its_bytes() {
    let folder = handed_in(&["ada/sum.c"]);
    let saved = encoded(GBK, "file,student,problem,mine\nada/sum.c,,,无解\n");
    dry_run(folder.write("out/matches.csv", &saved), "in --out out");
    assert_eq!(std::fs::read(folder.path("out/matches.kept-1.csv")).unwrap(), saved);
}

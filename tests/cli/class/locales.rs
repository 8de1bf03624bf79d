//! The teacher's sheets and the intake's doubts in Chinese, and in one language after the other.

use super::support::{SUM, codes, course, dry_run, handed_in, matched};

const FILES: [&str; 5] =
    ["00260101/sum.c", "00260101/sum_old.c", "00260102/a/max.c", "00260102/b/max.c", "00260102/x.pdf"];

#[test]
fn doubts_reasons_and_remedies_are_in_chinese() {
    let folder = handed_in(&FILES);
    folder
        .judge("grade in --assignment hw3 --roster class.csv --dry-run --locale zh")
        .exits(1)
        .says("文件以题目命名；按学号确定学生")
        .says("有 2 个文件都对得上 max")
        .says("00260103 许知夏 没有交作业");

    folder.write("twice.csv", "学号,姓名\n1,林晓舟\n1,周云帆\n");
    folder
        .judge("grade in --roster twice.csv --dry-run --locale zh")
        .exits(2)
        .says("学号 1 同时分给了 林晓舟 和 周云帆")
        .says("请改正其中一个");
}

#[test]
fn a_sheet_in_another_language_corrects_nothing() {
    let folder = handed_in(&FILES);
    let run = |locale: &str| dry_run(&folder, &format!("in --roster class.csv --out out --locale {locale}"));
    let first = run("en");
    let english = folder.read("out/matches.csv");

    let second = run("zh");
    let chinese = folder.read("out/matches.csv");
    assert!(
        chinese.contains(",计入,") && chinese.contains("待复核：") && !chinese.contains("counts"),
        "{chinese}"
    );
    assert_eq!(chinese.lines().next(), english.lines().next());
    assert_eq!((codes(&second), matched(&second)), (codes(&first), matched(&first)));

    assert_eq!(run("en")["class"], first["class"]);
    assert_eq!(folder.read("out/matches.csv"), english);
}

#[test]
fn a_correction_in_a_chinese_sheet_survives_gbk_and_a_run_in_english() {
    let folder = course();
    folder.write("in/ada/first.py", SUM).write("in/bo/sum.py", SUM);
    dry_run(&folder, "in --out out --locale zh");
    let sheet = folder.read("out/matches.csv").replace("ada/first.py,ada,,", "ada/first.py,ada,sum,");
    folder.write("out/matches.csv", encoding_rs::GBK.encode(sheet.trim_start_matches('\u{feff}')).0);

    let report = dry_run(&folder, "in --out out");
    assert_eq!(matched(&report), ["ada sum first.py", "bo sum sum.py"]);
    assert_eq!(codes(&report), [""; 0]);
    assert!(
        !folder.read("out/matches.csv").contains("notes") && !folder.path("out/matches.kept-1.csv").exists()
    );
}

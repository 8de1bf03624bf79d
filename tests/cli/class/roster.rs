//! Class lists as people save them.

use super::support::{ROSTER, codes, dry_run, handed_in, matched, zip};
use crate::support::{Folder, REPOSITORY, column};

fn students(folder: &Folder, roster: &str) -> Vec<String> {
    let report = dry_run(folder, &format!("in --roster {roster}"));
    assert!(!codes(&report).contains(&"not-on-roster".to_owned()), "{report:#}");
    let students = &report["class"]["students"];
    column(students, "id")
        .into_iter()
        .zip(column(students, "name"))
        .map(|(id, name)| format!("{id} {name}"))
        .collect()
}

const EXPECTED: [&str; 3] = ["00260101 林晓舟", "00260102 周云帆", "00260103 许知夏"];

#[test]
fn every_way_to_save_a_list_gives_the_same_class() {
    let utf16: Vec<u8> =
        format!("\u{feff}{}", ROSTER.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", ROSTER.replace('\n', "\r\n")),
        format!("sep=;\n{}", ROSTER.replace(',', ";")),
        ROSTER.replace(',', "，"),
        format!("{ROSTER}Total: 3,\n"),
        "<table><!-- <tr><td>id --><tr><td>班级<td>学号<td>姓名<tr><td rowspan=3>1<td>00260101<td>林晓舟<tr><td>00260102<td>周云帆<tr><td>00260103<td>许知夏".to_owned(),
        format!("程序设计 2026 秋\n\n{ROSTER},\n合计：3人,\n"),
        ROSTER.replace("学号,姓名", " Student ID ,Full Name").replace("00260102", "=\"00260102\"").replace("许知夏", "许 知夏 "),
        "序号,姓名 Name,学号(必填)\n1,林晓舟,'00260101\n2,周云帆,00260102\n序号,姓名 Name,学号(必填)\n3,许知夏,00260103\n".to_owned(),
        "学号,姓名,学号,姓名\n00260101,林晓舟,00260103,许知夏\n00260102,周云帆,,\n".to_owned(),
        "Surname,First name,ID number\n林,晓舟,00260101\n周,云帆,00260102\n许,知夏,00260103\n".to_owned(),
        format!("<html><table><tr><td>{}</table>", ROSTER.replace(',', "</td><TD class=x>&nbsp;").replace('\n', "<tr><td>")),
    ];
    let folder = handed_in(&["00260101/sum.c"]);
    for bytes in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16, encoding_rs::GBK.encode(ROSTER).0.into_owned()])
    {
        assert_eq!(
            students(folder.write("list.xls", &bytes), "list.xls"),
            EXPECTED,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
    assert_eq!(students(&folder, &format!("'{REPOSITORY}/tests/cli/class/marks.xls'")), EXPECTED);
}

#[test]
fn a_workbook_shows_its_zeros_and_may_have_a_tab_for_each_section() {
    let folder = handed_in(&["260101/sum.c"]);
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me first").unwrap();
    let padded = rust_xlsxwriter::Format::new().set_num_format("00000000");
    for section in [&[(260_101, "林晓舟"), (260_102, "周云帆")][..], &[(260_103, "许知夏")]] {
        let tab = workbook.add_worksheet();
        tab.write_row(2, 1, ["学号", "姓名"]).unwrap();
        for (row, (id, name)) in (3..).zip(section) {
            tab.write_with_format(row, 1, *id, &padded).unwrap().write(row, 2, *name).unwrap();
        }
    }
    workbook.save(folder.path("class.xlsx")).unwrap();
    assert_eq!(students(&folder, "class.xlsx"), EXPECTED);
}

#[test]
fn a_list_that_lost_its_zeros_still_matches_and_is_pointed_out() {
    let folder = handed_in(&["00260101/sum.c"]);
    assert_eq!(
        codes(&dry_run(folder.write("class.csv", "id\n260101\n"), "in --roster class.csv")),
        ["zeros-lost"]
    );
}

#[test]
fn a_list_that_cannot_be_trusted_is_refused_with_its_line() {
    let folder = handed_in(&["00260101/sum.c"]);
    for (text, message) in [
        ("id,name\n\n2.02601E+11,Ada\n", "class.csv:3: the id `2.02601E+11` has lost its last digits"),
        ("id,name\n1,Ada\n1,Bo\n", "class.csv:3: the id 1 is given to both Ada and Bo"),
        ("id,name\n1,\"Ada\n2,Bo\n", "class.csv:2: a quote opens here and never closes"),
        ("id,name,note\n1,Ada,\"a\n2,Bo,\"b\n", "class.csv:2: a quote opens here and never closes"),
        ("00260101,Ada\n", "head the columns `id` and `name`"),
        ("id,name\n", "the roster has no students"),
    ] {
        folder.write("class.csv", text).judge("grade in --roster class.csv").exits(2).says(message);
    }
}

#[test]
fn an_ods_file_is_a_roster_but_cannot_be_filled() {
    let cell = |text: &str| {
        format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>")
    };
    let blanks = "<table:table-cell table:number-columns-repeated=\"1000\"/>";
    let row = |line: &str| {
        format!(
            "<table:table-row>{}{blanks}</table:table-row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"list\">{}\
         <table:table-row table:number-rows-repeated=\"1048000\">{blanks}</table:table-row>\
         </table:table></office:spreadsheet></office:body></office:document-content>",
        ROSTER.lines().map(row).collect::<String>()
    );
    let ods = zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ]);
    let folder = handed_in(&["00260101/sum.c"]);
    assert_eq!(students(folder.write("class.ods", ods), "class.ods"), EXPECTED);
    folder.judge("grade in --out out --fill class.ods").exits(2).says("an ods file cannot be filled");
}

#[test]
fn a_workbook_that_breaks_its_reader_is_refused() {
    let mut xls = std::fs::read(format!("{REPOSITORY}/tests/cli/class/marks.xls")).unwrap();
    // The first column of a run of numbers, moved beyond its last.
    let run = memchr::memmem::find(&xls, b"\xBD\0\x12\0").unwrap();
    xls[run + 6] = 200;
    let folder = handed_in(&["00260101/sum.c"]);
    folder
        .write("class.xls", xls)
        .judge("grade in --roster class.xls")
        .exits(2)
        .says("cannot read this workbook");
}

/// The student whom each name is given to: an id, `?` where the teacher is asked, or `new`.
fn whose(roster: &str, names: &[&str]) -> Vec<String> {
    let owner = |name: &&str| {
        let file = if name.ends_with(".c") { name.to_string() } else { format!("{name}/sum.c") };
        let report = dry_run(handed_in(&[&file]).write("class.csv", roster), "in --roster class.csv");
        match report["class"]["matches"][0]["students"][0].as_str() {
            Some(_) if codes(&report).contains(&"not-on-roster".to_owned()) => "new".to_owned(),
            student => student.unwrap_or("?").to_owned(),
        }
    };
    names.iter().map(owner).collect()
}

#[test]
fn a_name_that_contains_another_is_someone_else() {
    let roster = "id,name\n101,Ann Lee\n102,张三\n";
    let others =
        ["Mary Ann Lee", "Ann Lee-Smith", "mary_ann_lee_sum.c", "Ann Leeson", "张三丰", "张三丰_sum.c"];
    assert_eq!(whose(roster, &others), ["new"; 6]);
    let own = [
        "LEE, ANN",
        "Ann Lee - my stuff",
        "Ann Lee final",
        "ann_lee_sum_fast.c",
        "计科1班张三",
        "张三的作业",
    ];
    assert_eq!(whose(roster, &own), ["101", "101", "101", "101", "102", "102"]);
    assert_eq!(whose("name\nAnn Lee\n", &["Mary Ann Lee", "lee_ann"]), ["new", "Ann Lee"]);

    // Ann may have a second given name, so she is not called absent.
    let folder = handed_in(&["Mary Ann Lee/sum.c"]);
    let report = folder.write("class.csv", roster).report("grade in --problem sum --roster class.csv");
    assert_eq!(column(&report["results"], "status"), ["review", "missing", "judged"]);
}

#[test]
fn accents_count_only_where_they_tell_students_apart() {
    let roster =
        "id,name\n1,José Núñez\n2,Jörg Weiß\n3,Łucja Søren\n4,Lü Wei\n5,Lu Wei\n6,Zoë Roy\n7,Zoé Roy\n";
    let names = [
        "Jose\u{301} Nu\u{301}n\u{303}ez",
        "nunez_jose",
        "Joerg Weiss",
        "lucja soren",
        "Lu\u{308} Wei",
        "Lu Wei",
        "Lv Wei",
        "Zoe Roy",
    ];
    assert_eq!(whose(roster, &names), ["1", "1", "2", "3", "4", "5", "4", "?"]);
}

#[test]
fn an_id_does_not_overrule_a_name() {
    let roster = format!("{ROSTER}00260104,Ann Lee\n00260105,Bo Chen\n");
    let disputed = [
        "00260101周云帆第一题.c",
        "00260101-王小明",
        "00260104 Tom Smith",
        "00260104_chen",
        "00260104_Bo_Chen_sum.c",
    ];
    assert_eq!(whose(&roster, &disputed), ["?"; 5]);
    let borne_out = ["00260101-林小舟", "00260101_最终版", "00260101 Lin Xiaozhou", "00260101林晓舟迷宫"];
    assert_eq!(whose(&roster, &borne_out), ["00260101"; 4]);
    assert_eq!(whose(&roster, &["00260104 Annie Lee", "00260104_My_Project"]), ["00260104"; 2]);
}

#[test]
fn where_ids_come_with_names_any_other_name_disputes_an_id() {
    let roster = format!("{ROSTER}00260104,Ann Lee\n00260105,张三\n");
    for stranger in
        ["00260101_高远", "00260101司马相如", "00260104_carl_diaz", "00260105张三丰", "00260105张四"]
    {
        let folder =
            handed_in(&[&format!("{stranger}/sum.c"), "00260102周云帆/sum.c", "00260105张三迷宫/max.c"]);
        let report = dry_run(folder.write("class.csv", &roster), "in --roster class.csv");
        assert_eq!(matched(&report), ["00260102 sum sum.c", "00260105 max max.c"], "{stranger}");
        assert!(codes(&report).contains(&"ambiguous-student".to_owned()), "{stranger}");
    }
}

#[test]
fn bytes_that_spell_a_student_are_that_student() {
    use std::os::unix::ffi::OsStrExt;
    // In GBK this name is valid UTF-8 too.
    let path = encoding_rs::GBK.encode("in/郑伟/求和.c").0;
    let folder = handed_in(&[]);
    folder
        .write(std::ffi::OsStr::from_bytes(&path), "int main() {}")
        .write("class.csv", "id,name\n101,郑伟\n");
    let report = dry_run(&folder, "in --roster class.csv");
    assert_eq!(super::support::matched(&report), ["101 sum 求和.c"]);
    assert_eq!(report["class"]["matches"][0]["file"], "郑伟/求和.c");
}

#[test]
fn a_name_that_too_many_have_matches_nobody_but_their_ids_still_do() {
    let folder = handed_in(&["20260007 Ann Lee/sum.c", "Ann Lee/sum.c"]);
    for (count, code) in [(50, "ambiguous-student"), (51, "not-on-roster")] {
        let rows: String = (0..count).map(|at| format!("2026{at:04},Ann Lee\n")).collect();
        let report = dry_run(folder.write("class.csv", format!("id,name\n{rows}")), "in --roster class.csv");
        let listed: Vec<String> =
            matched(&report).into_iter().filter(|own| own.starts_with("2026")).collect();
        assert_eq!(listed, ["20260007 sum sum.c"]);
        assert!(codes(&report).contains(&code.to_owned()), "{report:#}");
    }
}

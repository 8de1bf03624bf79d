//! The lists of students that platforms export.

use super::students;
use crate::class::support::{dry_run, handed_in};
use crate::support::column;

#[test]
fn each_platforms_list_gives_ids_and_whole_names() {
    let folder = handed_in(&["s1/sum.c"]);
    for (list, student, platform_id) in [
        (
            "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung\nTeilnehmer/in7,Eva Roth,k11,e@example.org,,,\"24,00\"",
            "k11 Eva Roth",
            "7",
        ),
        (
            "Tunniste,Koko nimi,Sähköposti,Tila,Arvosana,Korkein\nOsallistuja7,Eva Roth,e@example.org,Palautettu,,10",
            "e@example.org Eva Roth",
            "7",
        ),
        (
            "ID,氏名,ステータス,評点,最大評点,評定可能\n参加者7,山田 花,提出なし,,100.00,Yes",
            "山田花 山田花",
            "7",
        ),
        (
            "Identifier,Status,Grade,Maximum Grade\nParticipant 7,Submitted for grading - -,,100.00",
            "Participant 7 null",
            "7",
        ),
        (
            "Tunniste,Tila,Arvosana,Korkein,Muutettavissa,Muokattu\nOsallistuja 7,Palautettu,,10,Kyllä,-",
            "Osallistuja 7 null",
            "7",
        ),
        (
            "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\nPoints Possible,,,,,\nRoth,Eva,7,k11,er,1",
            "k11 Eva Roth",
            "7",
        ),
        (
            "name,canvas_user_id,user_id,login_id,sections,group_name\nEva Roth,7,k11,er,1,Red",
            "k11 Eva Roth",
            "7",
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#0011,#er,Roth,Eva,#",
            "0011 Eva Roth",
            "null",
        ),
        ("姓氏,名字,用户名,学生 ID,上次访问\n林,晓舟,lx,k11,", "k11 林晓舟", "null"),
        ("f26,e@example.org,Roth,Eva,SCS,CS,1,,cs101,1,A", "e@example.org Eva Roth", "null"),
        // These only look like a worksheet.
        ("id,name,class,quiz,year,term\nPB20260101,Eva Roth,a,7,2026,fall", "PB20260101 Eva Roth", "null"),
        ("id,name,class,quiz,year,term\nstudent1,Eva Roth,a,7,2026,fall", "student1 Eva Roth", "null"),
    ] {
        let report = dry_run(folder.write("class.csv", list), "in --roster class.csv");
        let at = students(&report).iter().position(|own| own == student);
        let at = at.unwrap_or_else(|| panic!("{list}\ngives {:?}", students(&report)));
        assert_eq!(column(&report["class"]["students"], "platform_id")[at], platform_id, "{list}");
    }
}

//! Downloads that are archives, and archives inside them.

use super::support::{SUM, codes, course, dry_run, handed_in, matched, zip};
use crate::support::{column, have};

#[test]
fn every_format_gives_the_same_class() {
    let packers: [(&str, &[&str]); 6] = [
        ("hw.tar", &["tar", "cf"]),
        ("hw.tar.gz", &["tar", "czf"]),
        ("hw.tar.xz", &["tar", "cJf"]),
        ("hw.tar.bz2", &["tar", "cjf"]),
        ("hw.7z", &["7z", "a"]),
        ("hw.zip", &["7z", "a", "-tzip"]),
    ];
    let folder = handed_in(&["00260101-林晓舟/求和.c", "00260102/max.c"]);
    for (name, command) in packers.into_iter().filter(|(_, command)| have(command[0])) {
        let packed = folder
            .program(command[0])
            .args(&command[1..])
            .args([name, "in"])
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        assert!(packed.status.success(), "{packed:?}");
        assert_eq!(matched(&dry_run(&folder, name)), ["00260101 sum 求和.c", "00260102 max max.c"], "{name}");
    }
}

/// A RAR 4 archive that stores its files uncompressed.
fn rar(entries: &[(&str, &str)]) -> Vec<u8> {
    let crc = |bytes: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    let block = |kind: u8, flags: u16, body: &[u8]| {
        let block =
            [&[kind][..], &flags.to_le_bytes(), &(body.len() as u16 + 7).to_le_bytes(), body].concat();
        [&crc(&block)[..2], &block].concat()
    };
    let file = |(name, content): &(&str, &str)| {
        let (size, length) = ((content.len() as u32).to_le_bytes(), (name.len() as u16).to_le_bytes());
        let body = [
            &size[..],
            &size,
            &[2],
            &crc(content.as_bytes()),
            &[0, 0, 0x21, 0x5A, 20, 0x30],
            &length,
            &[0x20, 0, 0, 0],
            name.as_bytes(),
        ];
        [block(0x74, 0x8000, &body.concat()), content.as_bytes().to_vec()].concat()
    };
    [
        b"Rar!\x1a\x07\0".to_vec(),
        block(0x73, 0, &[0; 6]),
        entries.iter().flat_map(file).collect(),
        block(0x7B, 0, &[]),
    ]
    .concat()
}

#[test]
fn rar_goes_through_an_installed_extractor() {
    let folder = course();
    folder.write("in/ada.rar", rar(&[("notes.txt", "first"), ("work\\sum.py", SUM)]));
    let without =
        crate::support::Said::by(folder.command("grade in --problem sum --dry-run").env("PATH", ""));
    without.exits(1).says("install unar, unrar or bsdtar");
    if have("unar") && have("python3") {
        assert_eq!(column(&folder.report("grade in --problem sum")["results"], "verdict"), ["AC"]);
    }
}

#[test]
fn a_zip_for_each_student_with_generated_papers() {
    let work = zip(&[("作业/附件.zip", &zip(&[("sum.c", b"1")])), ("林晓舟.doc", b"paper")]);
    let download = zip(&[
        ("1班-作业3/00260101-林晓舟.zip", &work),
        ("1班-作业3/00260102-周云帆.zip", &zip(&[("周云帆.doc", b"paper")])),
    ]);
    let report = dry_run(course().write("hw3.zip", zip(&[("inner.zip", &download)])), "hw3.zip");
    assert_eq!(matched(&report), ["00260101 sum sum.c"]);
    assert_eq!(codes(&report), ["no-program"]);
}

#[test]
fn a_bad_archive_is_refused_without_stopping_the_class() {
    let good = zip(&[("sum.c", b"1")]);
    let nested = (0..6).fold(good.clone(), |inner, _| zip(&[("again.zip", &inner)]));
    let mut huge = good.clone();
    let size = memchr::memmem::find(&huge, b"PK\x01\x02").unwrap() + 24;
    huge[size..size + 4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    let escaping = zip(&[("../../../../work/escaped.c", b"1")]);
    let students = [
        ("a.zip", &good[..]),
        ("cut.zip", &good[..40]),
        ("deep.zip", &nested),
        ("escape.zip", &escaping),
        ("huge.zip", &huge),
    ];
    let folder = course();
    let report = dry_run(folder.write("hw3.zip", zip(&students)), "hw3.zip --problem sum");
    assert_eq!(matched(&report), ["a sum sum.c"]);
    let causes =
        ["damaged or cut short", "more than 5 deep", "points outside the archive", "limit of 256 MiB"];
    assert_eq!(codes(&report), ["unreadable-file"; 4]);
    for (message, cause) in column(&report["findings"], "message").iter().zip(causes) {
        assert!(message.contains(cause), "{message}");
    }
    assert!(!folder.path("escaped.c").exists());
    folder
        .write("hw3.zip", "<html>Please log in</html>")
        .judge("grade hw3.zip")
        .exits(2)
        .says("hw3.zip: this is not a zip");
}

#[test]
fn a_students_archive_is_opened_whatever_it_is_called() {
    let work = zip(&[("sum.py", SUM.as_bytes())]);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut gzip, SUM.as_bytes()).unwrap();
    let folder = course();
    folder.write("in/00260101/work", [b"\r\n", &work[..]].concat());
    folder.write("in/00260102/sum.py.gz", gzip.finish().unwrap());
    folder.write("in/00260103/report.docx", zip(&[("[Content_Types].xml", b""), ("sum.py", SUM.as_bytes())]));
    assert_eq!(matched(&dry_run(&folder, "in")), ["00260101 sum sum.py", "00260102 sum sum.py"]);
}

#[test]
fn a_guess_at_the_names_is_told_and_can_be_overruled() {
    let mut download = zip(&[("J?rg/sum.py", SUM.as_bytes()), ("Bo/sum.py", SUM.as_bytes())]);
    for at in memchr::memmem::find_iter(&download, "J?rg").collect::<Vec<_>>() {
        download[at + 1] = 0x94;
    }
    let folder = course();
    folder.write("hw.zip", download);
    let is_told =
        |args| column(&dry_run(&folder, args)["findings"], "code").contains(&"guessed-encoding".into());
    assert!(is_told("hw.zip") && !is_told("hw.zip --encoding cp850"));
    assert_eq!(matched(&dry_run(&folder, "hw.zip --encoding cp850")), ["Bo sum sum.py", "Jörg sum sum.py"]);
}

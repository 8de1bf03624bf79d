use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::sink::LeftOut;
use super::*;
use crate::base::error::Result;
use crate::base::files;

/// Content that starts with `-> ` makes a link; with `#!`, an executable file.
fn zip_of(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, content) in entries {
        let mode = if content.starts_with("#!") { 0o755 } else { 0o644 };
        let options = SimpleFileOptions::default().unix_permissions(mode);
        match content.strip_prefix("-> ") {
            Some(target) => zip.add_symlink(name, target, options).unwrap(),
            None => {
                zip.start_file(name, options).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap().into_inner()
}

fn unpacked(bytes: &[u8], links: Links) -> (TempDir, Result<Vec<LeftOut>>) {
    let dir = TempDir::new().unwrap();
    let (archive, out) = (dir.path().join("archive"), dir.path().join("out"));
    fs::write(&archive, bytes).unwrap();
    fs::create_dir(&out).unwrap();
    let rules = Rules { links, ignore: files::is_litter };
    let outcome = unpack(&archive, &out, rules, &mut Allowance::new(10_000, 10));
    (dir, outcome)
}

#[test]
fn entries_stay_inside_their_folder() {
    let zip =
        zip_of(&[("../a", "1"), ("b\\..\\..\\a", "1"), ("link", "-> .."), ("link/a", "2"), ("/c", "3")]);
    let (dir, outcome) = unpacked(&zip, Links::Never);
    let reasons: Vec<_> = outcome.unwrap().into_iter().map(|entry| entry.reason).collect();
    assert_eq!(reasons, ["points outside the archive", "points outside the archive", "is a link"]);
    assert!(!dir.path().join("a").exists());
    assert_eq!(fs::read(dir.path().join("out/link/a")).unwrap(), b"2");
    assert_eq!(fs::read(dir.path().join("out/c")).unwrap(), b"3");
}

#[test]
fn a_package_keeps_inner_links_and_execute_bits() {
    let (dir, outcome) = unpacked(&zip_of(&[("b/link", "-> ../a/run"), ("a/run", "#!x")]), Links::Inside);
    assert_eq!(outcome.unwrap(), []);
    assert_ne!(fs::metadata(dir.path().join("out/b/link")).unwrap().permissions().mode() & 0o100, 0);
    let escapes: [&[_]; 3] =
        [&[("a", "-> ../archive")], &[("a", "-> ."), ("b", "-> a/..")], &[("a", "-> .."), ("a/b", "-> .")]];
    for entries in escapes {
        let (dir, outcome) = unpacked(&zip_of(entries), Links::Inside);
        assert!(outcome.unwrap_err().cause.contains("the link"), "{entries:?}");
        assert!(!dir.path().join("b").is_symlink());
    }
}

#[test]
fn limits_hold_in_zip_and_tar() {
    let big = "0".repeat(10_001);
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    let mut header = tar::Header::new_gnu();
    header.set_size(big.len() as u64);
    tar.append_data(&mut header, "big", big.as_bytes()).unwrap();
    for archive in [zip_of(&[("big", &big)]), tar.into_inner().unwrap().finish().unwrap()] {
        assert!(unpacked(&archive, Links::Never).1.unwrap_err().cause.contains("limit of 9.8 KiB"));
    }
    let names: Vec<String> = (0..11).map(|number| number.to_string()).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    assert!(unpacked(&zip_of(&many), Links::Never).1.unwrap_err().cause.contains("limit of 10 files"));
}

#[test]
fn gbk_names_are_decoded_before_they_are_split() {
    // The second byte of 誠 is a backslash, and 郑伟 is valid UTF-8 too.
    for name in ["王誠/a.c", "郑伟/a.c"] {
        let mut zip = zip_of(&[("NAME/a.c", "1")]);
        let places: Vec<usize> = memchr::memmem::find_iter(&zip, "NAME/a.c").collect();
        for at in places {
            zip[at..at + 8].copy_from_slice(&encoding_rs::GBK.encode(name).0);
        }
        let made_on = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap() + 5;
        zip[made_on] = 0;
        let (dir, outcome) = unpacked(&zip, Links::Never);
        outcome.unwrap();
        assert!(dir.path().join("out").join(name).is_file(), "{name}");
    }
}

#[test]
fn a_cut_archive_is_an_error() {
    let zip = zip_of(&[("a", "1")]);
    for length in 0..zip.len() - 2 {
        assert!(unpacked(&zip[..length], Links::Never).1.is_err(), "{length}");
    }
}

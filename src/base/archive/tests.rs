use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;

use proptest::prelude::*;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use super::sink::{LeftOut, enclosed};
use super::*;
use crate::base::error::Result;
use crate::base::files;
use crate::base::fuzz::{config, damaged_text};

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
    let rules = Rules { links, ignore: |_, name| files::is_litter(name) };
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

#[test]
fn a_name_that_a_zip_holds_twice_is_pointed_out() {
    let mut zip = zip_of(&[("one.c", "1"), ("two.c", "2")]);
    for at in memchr::memmem::find_iter(&zip, "two.c").collect::<Vec<_>>() {
        zip[at..at + 3].copy_from_slice(b"one");
    }
    let (dir, outcome) = unpacked(&zip, Links::Never);
    assert!(matches!(&outcome.unwrap()[..], [only] if only.name == "one.c" && only.reason.contains("twice")));
    assert_eq!(fs::read(dir.path().join("out/one.c")).unwrap(), b"2");
}

/// A few steps from deep inside the folder, so that not even a broken guard could leave it.
fn deep_name() -> impl Strategy<Value = String> {
    let step = (prop::sample::select(&["/", "\\", "//"][..]), "a|b|林|\\.|\\.\\.| |\0|");
    let steps = prop::collection::vec(step.prop_map(|(slash, name)| format!("{slash}{name}")), 1..4);
    steps.prop_map(|steps| format!("d/d/d{}a", steps.concat()))
}

proptest! {
    #![proptest_config(config(80))]

    #[test]
    fn a_damaged_name_has_only_plain_parts(name in damaged_text(&["a/林/b.c", "/a\\..\\b", "./C:\\a"], &["../"])) {
        let is_plain = |part: std::path::Component| matches!(part, std::path::Component::Normal(_));
        prop_assert!(enclosed(&name).ok().is_none_or(|path| path.components().all(is_plain)));
    }

    #[test]
    fn each_entry_is_unpacked_or_reported(names in prop::collection::btree_set(deep_name(), 1..6)) {
        let is_hidden = |name: &str| name.split(['/', '\\']).any(|part| part.starts_with('.') && part.ends_with('a'));
        let entries: Vec<_> = names.iter().map(|name| (name.as_str(), "1")).collect();
        let (dir, outcome) = unpacked(&zip_of(&entries), Links::Never);
        let made = walkdir::WalkDir::new(dir.path().join("out")).into_iter().flatten();
        prop_assert_eq!(
            made.filter(|entry| entry.file_type().is_file()).count() + outcome.unwrap().len(),
            names.iter().filter(|name| !is_hidden(name)).count()
        );
    }
}

#[test]
fn a_file_without_a_name_is_left_out() {
    let (dir, outcome) = unpacked(&zip_of(&[(".", "1"), ("", "2"), ("a", "3")]), Links::Never);
    assert_eq!(outcome.unwrap().iter().map(|entry| entry.reason).collect::<Vec<_>>(), ["has no name"; 2]);
    assert!(dir.path().join("out/a").is_file());
}

//! What is read from a submission before it is built, on damaged files.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use proptest::prelude::*;

use super::stage::Staged;
use super::{Languages, elf};
use crate::base::fuzz::{config, damaged, damaged_text};

const JAVA: &str = "package hw.one;\n/* a */ public class A { record R<T>(T t) {} static class In {\n\
                    public static void main(String[] a) { char c = '{'; } } }";

/// A header and one loadable segment.
fn executable() -> Vec<u8> {
    let mut bytes = vec![0; 120];
    let own = std::fs::read("/bin/sh").unwrap();
    bytes[..32].copy_from_slice(&own[..32]);
    (bytes[32], bytes[56], bytes[64], bytes[104]) = (64, 1, 1, 200);
    bytes
}

#[test]
fn an_executable_declares_the_size_of_its_segments() {
    assert_eq!(elf::declared_size(&executable().as_slice()), Some(200));
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_java_file_is_staged_inside_its_folder_and_its_class_is_no_option(
        text in damaged_text(&[JAVA], &["class", "public class", "package", "void main", "record", "."])
    ) {
        static LANGUAGES: std::sync::LazyLock<Languages> =
            std::sync::LazyLock::new(|| Languages::new(&BTreeMap::new(), Path::new("")).unwrap());
        let staged = Staged::of_example(&text, &LANGUAGES.named("java").unwrap());
        let is_plain = |part| matches!(part, Component::Normal(_));
        prop_assert!(Path::new(&staged.main).components().all(is_plain), "{}", staged.main);
        prop_assert!(!staged.main.contains('\0') && !staged.class.contains('\0'), "{}", staged.main);
        prop_assert!(!staged.class.starts_with(['-', '@']), "{}", staged.class);
    }

    #[test]
    fn only_an_executable_for_this_machine_has_segments(bytes in damaged(&[executable()], &[])) {
        prop_assert!(elf::declared_size(&bytes.as_slice()).is_none() || elf::runs_here(&bytes) == Some(Ok(())));
    }
}

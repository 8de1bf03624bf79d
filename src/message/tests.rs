use std::collections::BTreeSet;

use super::{Joint, Locale, Message, msg, signature};

#[test]
fn the_catalogues_have_the_same_ids_and_arguments() {
    let [english, chinese] =
        [Locale::English, Locale::Chinese].map(|locale| signature::all(locale.catalogue()).unwrap());
    // The English of `--help` stands on the flags themselves; `cli::help` compares the two.
    let ids = english.keys().chain(chinese.keys().filter(|id| !id.starts_with("help_")));
    let differing: Vec<&String> = ids.filter(|id| english.get(*id) != chinese.get(*id)).collect();
    assert!(differing.is_empty(), "{differing:#?}");
}

#[test]
fn the_templates_name_just_the_page_entries_with_their_arguments() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/report/pages/templates");
    let files = std::fs::read_dir(folder).unwrap();
    let templates: String =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let call = |rest: &str| {
        let (id, arguments) = rest.split_once(')').unwrap().0.split_once('"').unwrap();
        let names = arguments.split(", ").filter_map(|argument| Some(argument.split_once('=')?.0.to_owned()));
        (format!("page_{id}"), names.collect::<BTreeSet<_>>())
    };
    let called: BTreeSet<_> = templates.split("t(\"page_").skip(1).map(call).collect();

    let entries = signature::all(Locale::English.catalogue()).unwrap().into_iter();
    let entries: BTreeSet<_> =
        entries.filter(|(id, _)| id.starts_with("page_")).map(|(id, entry)| (id, entry.arguments)).collect();
    let differing: Vec<_> = called.symmetric_difference(&entries).collect();
    assert!(!called.is_empty() && differing.is_empty(), "{differing:#?}");
}

#[test]
fn a_message_is_worded_in_either_language() {
    let names = Message::list(Joint::Or, ["{ $a }", "b"]);
    let message = msg!(count_tests, count = 1).with_advice(names);
    assert_eq!(message.worded_in(Locale::English), "1 test; { $a } or b");
    assert_eq!(message.worded_in(Locale::Chinese), "1 个测试点；{ $a } 或 b");
    assert_eq!(msg!(count_tests, count = u64::MAX).worded(), "18446744073709551615 tests");
}

#[test]
fn a_student_gets_no_advice_however_deep_it_lies() {
    let advised = msg!(count_tests, count = 2).with_advice(Message::verbatim("add more"));
    let list = Message::list(Joint::Comma, [&advised, &advised]);
    assert_eq!(list.worded(), "2 tests; add more, 2 tests; add more");
    assert_eq!(list.worded_for_student(), "2 tests, 2 tests");
}

#[test]
fn the_cache_keeps_the_value_and_json_the_words() {
    let message = Message::list(Joint::And, [msg!(count_tests, count = 3)]);
    assert_eq!(postcard::from_bytes::<Message>(&postcard::to_stdvec(&message).unwrap()).unwrap(), message);
    assert_eq!(serde_json::to_string(&message).unwrap(), "\"3 tests\"");
}

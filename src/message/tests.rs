use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Glossary, Joint, Locale, Message, WithGlossary, msg, signature, with_values};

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
    let folders = ["report/pages/templates", "review/assets"];
    let files = folders
        .iter()
        .flat_map(|own| std::fs::read_dir(format!("{}/src/{own}", env!("CARGO_MANIFEST_DIR"))).unwrap());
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

fn advised() -> Message {
    msg!(count_tests, count = 2).with_advice(Message::list(Joint::Or, ["add more", "ask"]))
}

#[test]
fn json_can_keep_the_value() {
    let json = with_values(|| serde_json::to_string(&advised())).unwrap();
    assert_eq!(serde_json::from_str::<Message>(&json).unwrap(), advised());
    assert_eq!(serde_json::to_value(advised()).unwrap(), "2 tests; add more or ask");
}

fn saved() -> Value {
    let document = std::collections::BTreeMap::from([("said", [advised(), Message::verbatim("theirs")])]);
    serde_json::to_value(WithGlossary(&document)).unwrap()
}

fn read_back(saved: Value) -> [Message; 2] {
    let glossary: Glossary = serde_json::from_value(saved.clone()).unwrap();
    glossary.apply(|| serde_json::from_value(saved["said"].clone())).unwrap()
}

#[test]
fn a_glossary_leaves_the_words_in_place_and_brings_the_values_back() {
    assert_eq!(saved()["said"], json!(["2 tests; add more or ask", "theirs"]));
    assert_eq!(read_back(saved()), [advised(), Message::verbatim("theirs")]);
}

#[test]
fn a_message_of_another_release_keeps_its_words_and_its_advice_apart() {
    for value in [json!({"known": {"id": "gone", "arguments": []}}), json!({"a later form": 1})] {
        let mut saved = saved();
        saved["messages"][0]["value"] = value;
        let [message, _] = read_back(saved);
        assert_eq!(message.worded(), "2 tests; add more or ask");
        assert_eq!(message.worded_for_student(), "2 tests");
    }
}

#[test]
fn the_starter_files_name_just_the_starter_entries() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/scaffold/templates"));
    let templates: String =
        files.into_iter().filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok()).collect();
    let id = |rest: &str| format!("starter_{}", rest.split_once("}}").unwrap().0);
    let named: BTreeSet<String> = templates.split("{{starter_").skip(1).map(id).collect();

    let ids = signature::all(Locale::English.catalogue()).unwrap().into_keys();
    assert_eq!(named, ids.filter(|id| id.starts_with("starter_")).collect());
}

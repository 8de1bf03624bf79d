use super::{Joint, Locale, Message, msg, signature};

#[test]
fn the_catalogues_have_the_same_ids_and_arguments() {
    let [english, chinese] =
        [Locale::English, Locale::Chinese].map(|locale| signature::all(locale.catalogue()).unwrap());
    let differing: Vec<&String> =
        english.keys().chain(chinese.keys()).filter(|id| english.get(*id) != chinese.get(*id)).collect();
    assert!(differing.is_empty(), "{differing:#?}");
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

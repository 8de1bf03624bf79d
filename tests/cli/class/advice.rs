//! A remedy is for the teacher, and reaches no student's page.

use serde_json::{Value, json};

use super::support::course;
use crate::support::SUM_C;

#[test]
fn no_message_brings_its_advice_to_a_students_page_even_after_merge() {
    let folder = course();
    folder.write("problems/sum/reference.c", "int main(void) {}");
    folder.write("in/ada/sum.c", SUM_C.replace("a + b", "a - b"));
    let mut shard = folder.report("grade in --problem sum --shard 1/1");

    // A real message that has advice is put wherever a result can hold one.
    let findings = shard["findings"].as_array().unwrap();
    let advised = findings.iter().find(|own| own["code"] == "reference-fails").unwrap()["message"].clone();
    shard["findings"] = json!([]);
    let result = &mut shard["results"][0];
    let example = json!({"verdict": "WA", "input": "", "expected": "", "got": "", "message": advised});
    result["hints"] = json!([advised]);
    result["explanation"] = json!({"causes": [advised], "counterexample": example});
    result["tests"][0]["message"] = advised.clone();
    result["tests"][0]["evidence"]["refused"] = Value::Array(vec![advised]);
    folder.write("shard.json", shard.to_string());

    for (flags, statement, advice, places) in [
        ("", "the reference itself gets WA", "before you hand them out", 5),
        ("--locale zh", "标程自己在测试点", "公布成绩前", 5),
        ("--reveal all", "the reference itself gets WA", "before you hand them out", 6),
    ] {
        folder.judge(&format!("merge shard.json --out out {flags}")).exits(0);
        let counts = |page: &str| [statement, advice].map(|words| folder.read(page).matches(words).count());
        assert_eq!(counts("out/feedback/ada.html"), [places, 0], "{flags}");
        assert_eq!(counts("out/report.html"), [6, 6], "{flags}");
    }
}

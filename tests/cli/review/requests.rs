//! The page's requests, damaged at random. `REQUEST_CASES=5000` tries more of them.

use fastrand::Rng;

use super::*;

fn sound_requests() -> Vec<Value> {
    let edit = |edit| json!({ "ask": "edit", "since": 0, "edit": edit });
    let wording = |text| json!([{ "comment": text, "points": "-1" }]);
    vec![
        json!({ "ask": "news", "since": 0 }),
        json!({ "ask": "work", "row": 1, "problem": 0 }),
        json!({ "ask": "group", "rows": [1, 3], "problem": 0 }),
        json!({ "ask": "doubt", "key": "", "position": 0 }),
        json!({ "ask": "left" }),
        edit(mark("2", "70")),
        edit(comment("4", "see line 2", "-5")),
        edit(
            json!({ "sheet": "comments", "everywhere": true, "was": wording("kept"), "now": wording("new") }),
        ),
        edit(correcting("1 Ann late/sum.py", "late", "no")),
    ]
}

fn awkward(rng: &mut Rng) -> Value {
    const TEXTS: [&str; 14] =
        ["", " ", "\n", "\0", "\"", "=1+1", "nan", "1e308", "-1", "4", "迷", "../x", "matches", "edit"];
    let others =
        [json!(null), json!(true), json!(-1), json!(0.5), json!(4), json!(u64::MAX), json!([]), json!({})];
    if rng.bool() { rng.choice(TEXTS).into() } else { rng.choice(others).unwrap() }
}

/// Replaces, removes or doubles one value, at any depth.
fn damage(value: &mut Value, rng: &mut Rng) {
    match (value, rng.u8(..10)) {
        (Value::Object(fields), choice @ 1..) if !fields.is_empty() => {
            let key = fields.keys().nth(rng.usize(..fields.len())).unwrap().clone();
            if choice == 1 { _ = fields.remove(&key) } else { damage(&mut fields[&key], rng) }
        }
        (Value::Array(items), choice @ 1..) if !items.is_empty() => {
            let at = rng.usize(..items.len());
            if choice == 1 { items.push(items[at].clone()) } else { damage(&mut items[at], rng) }
        }
        (value, _) => *value = awkward(rng),
    }
}

fn damaged(mut request: Value, layout: &Value, rng: &mut Rng) -> String {
    // Most damage goes to an edit's rows, which reach furthest.
    let part = rng
        .choice(["", "/edit", "/edit/now/0", "/edit/now/0"])
        .filter(|part| request.pointer(part).is_some());
    request["layout"] = layout.clone();
    damage(request.pointer_mut(part.unwrap_or("")).unwrap(), rng);
    let text = request.to_string();
    if rng.u8(..10) > 0 { text } else { text.chars().take(rng.usize(..text.len())).collect() }
}

#[test]
fn a_damaged_request_is_answered_or_refused_in_words_and_a_refusal_changes_no_sheet() {
    let folder = graded_class();
    let review = Review::start(&folder, "out");
    review.edit(comment("2", "kept", "-1"));
    // A regrade writes matches.csv.
    let sheets = || {
        eventually("the regrade ends", || {
            let news = json!({ "layout": review.layout(), "ask": "news", "since": 0 });
            review.own("POST", "api", &news.to_string()).1.contains("\"busy\":false")
        });
        read_sheets(&folder)
    };
    let cases = std::env::var("REQUEST_CASES").map_or(300, |count| count.parse().unwrap());
    let (mut rng, layout, mut before) = (Rng::with_seed(1), review.layout(), sheets());
    let (mut malformed, mut refused, mut saved) = (0, 0, 0);
    for _ in 0..cases {
        let request = damaged(rng.choice(sound_requests()).unwrap(), &layout, &mut rng);
        let (status, body) = review.own("POST", "api", &request);
        // A thread that panics answers with no words.
        assert!([200, 400, 500].contains(&status) && !body.trim().is_empty(), "{request}: {status}");
        let mut answer: Value = if status == 200 { serde_json::from_str(&body).unwrap() } else { json!({}) };
        assert_ne!(answer["refusal"], "", "{request}");
        malformed += u32::from(status == 400);
        refused += u32::from(answer["refusal"].is_string());
        if answer["undo"].is_null() {
            assert_eq!(read_sheets(&folder), before, "{request}");
        } else {
            review.edit(answer["undo"].take());
            (before, saved) = (sheets(), saved + 1);
        }
    }
    assert!(malformed > 0 && refused > 0 && saved > 0, "{malformed} {refused} {saved}");
    await_totals(&folder, "160 149 ? 150");
}

fn read_sheets(folder: &Folder) -> [String; 3] {
    ["matches", "adjustments", "comments"].map(|name| folder.read(format!("out/{name}.csv")))
}

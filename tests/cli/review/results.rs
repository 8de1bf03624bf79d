//! Results of every origin: merged, moved, and written by version 1.

use super::*;

#[test]
fn merging_the_same_shards_again_keeps_what_a_review_did() {
    let folder = class();
    for shard in ["1/2", "2/2"] {
        folder.judge(&format!("{GRADE} --shard {shard}"));
    }
    let merge = "merge out/shard-1-of-2.json out/shard-2-of-2.json --out out";
    folder.judge(&format!("{merge} --reveal all")).exits(0);
    let review = Review::start(&folder, "out");
    review.edit(correcting(UNTITLED, "problem", "sum"));
    review.edit(correcting("1 Ann late/sum.py", "late", "no"));
    review.edit(comment("2", "abs", "-5"));
    await_totals(&folder, "180 145 200 150");
    review.stop();
    assert!(folder.read("out/feedback/2.html").contains("secret-negative"), "--reveal is recorded");

    folder.write("out/comments.csv", folder.read("out/comments.csv") + "4,sum,typed,-1\r\n");
    let merged = folder.judge(merge).exits(0);
    assert_eq!(totals(&folder), "180 145 200 149");
    assert!(!merged.stdout.contains("unmatched-file"), "{}", merged.stdout);
}

#[test]
fn the_options_are_recorded_but_for_the_sandbox() {
    let folder = class();
    folder.judge(&format!("{GRADE} --sandbox off --locale zh --fill class.csv")).exits(1);
    assert!(!folder.read("out/.judge-options").contains("sandbox"));
    let moved = Folder::new();
    std::fs::rename(folder.path(""), moved.path("")).unwrap();

    let review = Review::start(&moved, "-C in ../out");
    review.edit(correcting(UNTITLED, "problem", "sum"));
    await_totals(&moved, "160 150 200 150");
    review.stop();
    assert!(moved.read("out/class-filled.csv").contains("3,Cy,200"));
    assert!(moved.read("out/feedback/3.html").contains("zh-Hans"));
}

#[test]
fn nobody_is_regraded_by_other_rules_than_the_rest() {
    let folder = graded_class();
    folder.write("names.csv", "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n");
    std::fs::remove_file(folder.path("out/.judge-options")).unwrap();
    let refusal = |options: &str| Review::start(&folder, &format!("out {options}")).settled_bar();
    assert!(refusal("--source in").contains("other problems than these options select"));
    assert!(
        refusal("--source in --assignment hw3 --roster names.csv")
            .contains("another deadline or late penalty")
    );

    let all = "--source in --assignment hw3 --roster names.csv --late-penalty 20%";
    assert!(!refusal(all).contains("cannot regrade"));
    folder.write("names.csv", "id,name\n1,Ann\n2,Bob\n");
    assert!(refusal(all).contains("the results have 2 Bo"));
    folder.write("problems/sum/tests/secret-large.ans", "0\n");
    assert!(refusal(all).contains("tests or points have changed"));
    assert_eq!(totals(&folder), "160 150 ? 150");
}

#[test]
fn results_of_version_1_open_whole() {
    let folder = Folder::new();
    folder.copy("tests/fixtures/version-1", "");
    // Its adjustment came from a file that `--adjustments` named.
    let mut report: Value = serde_json::from_str(&folder.read("report.json")).unwrap();
    report["class"]["students"][0]["adjustments"] =
        json!([{ "mark": null, "change": 3.0, "reason": "bonus" }]);
    report["class"]["students"][0]["total"] = json!(253.0);
    folder.write("out/report.json", report.to_string());

    let review = Review::start(&folder, "out");
    assert!(review.settled_bar().contains("these results do not record their download"));
    review.edit(comment("002", "good try", "+1"));
    review.edit(correcting("001/half.c", "problem", "ignore"));
    await_totals(&folder, "253 21");
    review.stop();
    assert!(folder.read("out/report.json").contains("adjustment-kept"));

    let review = Review::start(&folder, "out --source submissions --assignment hw1");
    let bar = review.settled_bar();
    assert!(bar.contains("Regraded 001"), "{bar}");
    review.stop();
    let from_the_page = totals(&folder);
    folder.write("out/adjustments.csv", "student,problem,change,reason\n001,,3,bonus\n");
    folder.judge("grade --assignment hw1 --out out");
    assert_eq!(totals(&folder), from_the_page);
    assert!(!from_the_page.starts_with("253"));
}

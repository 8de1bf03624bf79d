//! A teacher's evening, with real clicks and keys.

use super::*;
use crate::browser::Browser;

fn text_is(selector: &str, text: &str) -> String {
    format!("document.querySelector({})?.textContent.includes({})", json!(selector), json!(text))
}

fn total_is(row: usize, total: &str) -> String {
    format!("grid.row({row}).lastElementChild.dataset.points === '{total}'")
}

#[test]
fn doubts_are_settled_one_by_one() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = class();
    folder.write("class.csv", "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n5,Mary Lee\n");
    folder.write("in/Rosa Mary Lee/sum.py", SUM).write("in/Rosa Mary Lee/max.py", MAX);
    folder.judge(GRADE).exits(1);
    let review = Review::start(&folder, "out");
    review.settled_bar();

    browser.visit(&review.address).press("d");
    assert_eq!(browser.texts("#sheet-title"), ["Doubt 1 of 2"]);
    assert_eq!(browser.texts("#sheet .whose-doubt"), ["3 Cy"]);
    assert_eq!(browser.texts("#sheet .answer"), ["1 It counts for sum", "2 Ignore this file"]);
    assert_eq!(browser.texts("#sheet .line")[1], "print(a + b)");
    browser.press("1").until(&total_is(2, "200")).until(&text_is("#review-status", "Regraded 3 Cy: 200"));

    assert_eq!(browser.texts("#sheet .answer"), ["1 It is 5 Mary Lee's"]);
    browser.click("#sheet .answer");
    await_totals(&folder, "160 150 200 150 200");
    browser.until(&text_is("#sheet", "Nothing is left")).until("grid.body.rows.length === 5");

    // The class has changed, so the page has loaded again.
    browser.press("z");
    await_totals(&folder, "160 150 200 150 ? 200");
}

#[test]
fn marks_and_comments_are_given_and_undone() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = class();
    folder.write("problems/max/problem.toml", "manual = { style = 10 }\n").judge(GRADE).exits(1);
    let review = Review::start(&folder, "out");
    let shows = |mark: &str| format!("document.querySelector('#detail .points b')?.textContent === '{mark}'");

    browser.visit(&review.address).press("o");
    assert_eq!(
        browser.texts("#sheet h4"),
        ["Without points for max/style (4)", "Without a mark for sum (1)"]
    );
    browser.click("#sheet .person").press("m 5 Enter").until(&shows("84"));
    browser.click("#lateness").until(&shows("105"));
    browser.press("j m 1 1 Enter").until(&text_is("#review-alert", "outside 0 to 10"));
    browser.fill(".manual [name=mark]", "7").press("Enter").until(&shows("107"));

    browser.press("h").until(&shows("50")).click("#detail-body .line[data-line='2']");
    browser
        .fill(".composer textarea", "<i>abs</i> loses the sign")
        .fill(".composer [name=points]", "-5")
        .press("Enter");
    browser.until(&shows("45"));
    assert_eq!(browser.texts(".line[data-line='2'] + .line-note"), ["-5 <i>abs</i> loses the sign"]);
    browser.press("p j j 1").until(&shows("45"));
    assert_eq!(browser.texts("#panes .whose"), ["2 Bo", "4 Di"]);
    assert_eq!(browser.texts("#detail-body .line")[2], "# <b>di</b></script>");

    browser
        .click(".reusable summary")
        .fill(".everywhere [name=points]", "-8")
        .press("Enter")
        .until(&shows("42"));
    browser.until(&total_is(1, "149")).press("z").until(&shows("45")).until(&total_is(1, "152"));
    browser
        .fill(".new [name=amount]", "60")
        .fill(".new [name=reason]", "asked in class")
        .press("Enter")
        .until(&shows("55"));
    browser.click(".adjustment .remove").until(&shows("45"));

    browser.press("Escape").until("!panel.place").click("#sheet [data-close]");
    browser.until("!views.question && views.drawnSections.length");
    browser.click(".comment-on-group").fill("#sheet .composer textarea", "see lecture 3");
    browser.fill("#sheet .composer [name=points]", "+1").press("Enter").until(&total_is(1, "153"));
    assert_eq!(browser.texts("#sheet .reuse[aria-pressed=true]"), ["2 +1 see lecture 3 2 / 2"]);
    await_totals(&folder, "185 153 ? ?");
    assert!(folder.read("out/feedback/4.html").contains("see lecture 3"));
    assert!(!folder.read("out/report.html").contains("data-edit"), "the saved page stays read-only");

    // Bo hands in again.
    folder
        .write("in/2 Bo/sum.py", format!("# again\n{HALF}"))
        .judge(GRADE)
        .says("2 comments were written before");
    browser.visit(&review.address).press("d j");
    assert_eq!(browser.texts("#sheet .answer"), ["1 Keep it, on line 3", "2 Remove it"]);
    browser.press("1").until(&text_is("#sheet .question", "see lecture 3")).press("2");
    await_totals(&folder, "185 152 ? ?");
}

#[test]
fn a_draft_outlives_an_edit_from_elsewhere_and_does_not_overwrite_it() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = graded_class();
    let review = Review::start(&folder, "out");
    review.edit(mark("2", "70"));
    browser.visit(&format!("{}#2/sum", review.address)).until("panel.place");
    browser.fill(".saved [name=amount]", "80");

    folder.write("out/adjustments.csv", folder.read("out/adjustments.csv").replace("70", "75"));
    browser.until(&total_is(1, "175")).press("Enter").until(&text_is("#review-alert", "nothing was saved"));
    assert!(folder.read("out/adjustments.csv").contains("75"));
    browser.click(".saved [name=amount]").press("Enter").until(&total_is(1, "180"));

    drop(review);
    browser.until("!byId('review-offline').hidden");
}

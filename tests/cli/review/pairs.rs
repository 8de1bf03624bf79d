//! Similar programs on the review page.

use super::*;
use crate::browser::Browser;

#[test]
fn the_pairs_follow_a_regrade_and_their_keys_undo_nothing() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = Folder::new();
    folder.copy("tests/fixtures/manual/algorithms/hw4", "in");
    folder.write("problems/runs/tests/1.in", "5\n4 5 1 2 3\n").write("problems/runs/tests/1.ans", "3 6\n");
    folder.write("in/1004/runs_final.py", "print(0)\n");
    folder.judge("grade in --out out").exits(1);
    let review = Review::start(&folder, "out");
    review.settled_bar();

    browser.visit(&review.address);
    assert_eq!((browser.texts("#similar .pair").len(), browser.texts("#similar .uncompared").len()), (0, 1));
    review.edit(correcting("1004/runs.py", "problem", "runs"));
    browser.until("document.querySelector('#similar .pair') !== null");
    assert!(browser.texts("#similar .uncompared").is_empty());
    browser.click("#similar .pair button");
    assert_eq!(browser.texts("#pair .side h4"), ["1001", "1004"]);

    browser.eval("edits.undo = () => { window.wasUndone = true; }; 0");
    assert_eq!(browser.press("z").eval("'wasUndone' in window"), false);
    browser.press("Escape").until("!document.querySelector('dialog[open]')");
    assert_eq!(browser.press("z").eval("'wasUndone' in window"), true);
}

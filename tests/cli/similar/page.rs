//! The pairs on the teacher's pages, in a real browser.

use super::grading::course;
use crate::browser::Browser;

#[test]
fn a_pair_opens_side_by_side_with_its_passages_linked() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = course();
    for student in ["1001", "1004"] {
        let (path, blank) =
            (format!("hw4/{student}/runs.py"), "\n".repeat(if student == "1001" { 90 } else { 0 }));
        folder
            .write(&path, format!("# </script><img src=x onerror=alert(1)>\n{blank}{}", folder.read(&path)));
    }
    folder.judge("grade hw4 --out results").exits(0).says("1 pair of programs is unusually alike");
    folder.judge("similar hw4 --out results").exits(0);

    for page in ["report.html", "similar.html"] {
        browser.open(&folder.path("results").join(page));
        assert_eq!(browser.texts("#similar .pair-title"), ["1001 and 1004"]);
        browser.click("#similar .pair button");
        assert_eq!(browser.texts("#pair .side h4"), ["1001", "1004"]);
        assert_eq!(browser.texts("#pair .here"), ["2"]);
        assert!(browser.texts("#pair-facts li").concat().contains("<img src=x"));

        // The line that reads the input is the last but four in one, and near the top in the other.
        browser.click("#pair .side:last-child .line[data-line='5']");
        let chosen = browser.texts("#pair .chosen");
        assert_eq!(
            [&chosen[0], &chosen[2]],
            ["words = sys.stdin.read().split()", "t = sys.stdin.read().split()"]
        );
        let twin = browser.eval("document.querySelector('#pair .chosen').getBoundingClientRect().top");
        assert!((0.0..800.0).contains(&twin.as_f64().unwrap()), "{twin}");

        browser.click("#pair-facts li button");
        assert_eq!(browser.texts("#pair .chosen"), ["def show_all(values):", "def debug(a):"]);
        assert!(browser.press("Escape").texts("#pair").is_empty());
    }
}

//! Working the report with a mouse and a keyboard.

use super::printing::large_course;
use crate::browser::Browser;
use crate::class::support::{HALF, SUM, course};
use crate::support::have;

fn ids(browser: &mut Browser) -> String {
    browser.texts("#grid tbody a").join(" ")
}

fn title(browser: &mut Browser) -> String {
    browser.texts("#detail-title").concat().chars().take(4).collect()
}

#[test]
fn search_sort_and_history_agree() {
    let Some(mut browser) = Browser::start().filter(|_| have("python3")) else { return };
    let folder = course();
    folder.write("class.csv", "id,name\n1,Zoe Alice\n2,José Núñez\n3,Walter Berg\n4,Ann Cole\n5,林晓舟\n");
    folder.write("in/1/sum.py", SUM).write("in/2/sum.py", HALF).write("in/3/sum.py", "");
    folder.write("in/4/sum.c", "int main( {").write("in/5/sum.py", SUM);
    folder.judge("grade in --roster class.csv --problem sum --out out");
    browser.open(&folder.path("out/report.html"));
    for (typed, found) in [
        ("CE", "4"),
        ("ce", "4"),
        ("WA", "2"),
        ("wa", "2 3"),
        ("jose nunez", "2"),
        ("晓舟", "5"),
        ("lice", ""),
    ] {
        assert_eq!(ids(browser.fill("#search", typed)), found, "{typed}");
    }

    browser.fill("#search", "");
    assert_eq!(ids(browser.click("[data-sort=name]")), "5 4 2 3 1");
    assert_eq!(ids(browser.click("[data-sort='1']")), "1 5 2 4 3");
    assert_eq!(ids(browser.click("[data-sort='1']")), "4 2 1 5 3");

    browser
        .fill("#search", "AC")
        .click("#r0 a")
        .until("document.title.includes('Zoe')")
        .eval("history.back()");
    browser.until("document.getElementById('count')?.textContent");
    assert_eq!((browser.eval("byId('search').value"), ids(&mut browser)), ("AC".into(), "1 5".to_owned()));
}

#[test]
fn the_keyboard_reaches_every_mark_and_keeps_its_place() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = large_course();
    browser.open(&folder.path("out/report.html")).resize(800, 600);
    let focus = |browser: &mut Browser| {
        let script = "(own => { const box = own.getBoundingClientRect(); return [own.closest('tr').id,
            own.closest('td, th').cellIndex, own.contains(document.elementFromPoint(box.x + 4, box.y + 4))].join() })";
        browser.eval(&format!("{script}(document.activeElement)"))
    };
    assert_eq!(browser.eval("all('#grid a, #grid button').filter(own => own.tabIndex >= 0).length"), 1);
    browser.press("/").press("Tab Tab PageDown PageDown PageDown PageDown End");
    assert_eq!(focus(&mut browser), "r39,7,true");
    browser.press("PageUp PageUp PageUp ArrowUp").press(&["ArrowLeft"; 6].join(" "));
    assert_eq!(focus(&mut browser), "r8,1,true");
    browser.press("Enter j ArrowRight l k");
    assert_eq!(title(&mut browser), "s010");
    browser.press("Escape").until("!panel.place");
    assert_eq!(focus(&mut browser), "r9,2,true");

    // In a source the arrows scroll, and the next student's opens at the same height.
    browser
        .resize(1280, 800)
        .click("#r0 td button")
        .click("#detail .line[data-line='100']")
        .press("ArrowRight");
    browser.until("all('#detail .code')[0].scrollLeft > 0");
    assert_eq!(title(&mut browser), "s001");
    let top = "all('#detail .sources')[0].scrollTop";
    let (height, address) = (browser.eval(top), browser.eval("location.href"));
    assert!(height.as_f64().unwrap() > 500.0);
    assert_eq!(browser.press("j").eval(top), height);
    assert_eq!(title(&mut browser), "s002");

    let inside = browser.point("#detail .line[data-line='100']");
    assert_eq!(browser.drag((300.0, inside.1), (10.0, inside.1)).eval("panel.dialog.open"), true);
    browser.drag((10.0, 300.0), (10.0, 300.0)).until("!panel.place");

    browser.visit("about:blank").visit(address.as_str().unwrap()).until("panel.place");
    assert_eq!(browser.eval("all('.line.chosen').map(line => line.dataset.line).join()"), "100");
}

#[test]
fn two_sources_stand_side_by_side_as_text() {
    let Some(mut browser) = Browser::start().filter(|_| have("python3")) else { return };
    let folder = course();
    let hostile = "# </script><img src=x onerror=\"document.title='run'\"><!--";
    folder.write("in/adam/sum.py", format!("{HALF}{hostile}\n")).write("in/bodo/sum.py", SUM);
    folder.write("in/cyan/sum.py", "print(sum(abs(int(x)) for x in input().split()))");
    folder.judge("grade in --problem sum --out out").exits(0);

    browser.open(&folder.path("out/report.html")).click("#same-failures .compare");
    assert_eq!(browser.texts("#detail .whose"), ["adam", "cyan"]);
    assert_eq!(browser.texts("#pinned .line[data-line='3'] .c"), [hostile]);
    assert_eq!(browser.texts("#detail-body .line .k"), ["for", "in"]);
    let edges = "all('#detail .source').map(own => own.getBoundingClientRect())";
    assert_eq!(browser.eval(&format!("(([a, b]) => a.right <= b.left && a.top === b.top)({edges})")), true);
    assert_eq!(browser.eval("all('img').length"), 0);
    assert_eq!(browser.texts("#detail .test[open] .diff .got"), ["113"]);
    assert_eq!(browser.press("p").texts("#detail .source").len(), 1);
}

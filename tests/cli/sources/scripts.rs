//! Programs of several files in Python and JavaScript.

use super::{Files, assert_right, grade, run};
use crate::support::*;

#[test]
fn python_imports_what_it_would_by_itself() {
    let programs: [Files; 5] = [
        &[
            ("app.py", "N = 3\nif __name__ == '__main__':\n    import show"),
            ("show.py", "import app\nprint(app.N)"),
        ],
        &[
            ("a.py", "from pkg import *\nprint(deep.N)"),
            ("pkg/__init__.py", "__all__ = ['deep']"),
            ("pkg/deep.py", "from .sub.two import N"),
            ("pkg/sub/two.py", "from .. import one\nN = one.N + 2"),
            ("pkg/one.py", "N = 1"),
        ],
        &[
            ("a.py", "import importlib\nprint(importlib.import_module('th' + 'ree').N)"),
            ("three.py", "N = 3"),
            ("draft.py", "("),
        ],
        &[
            (
                "a.py",
                "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/lib')\nimport three\nprint(three.N)",
            ),
            ("lib/three.py", "N = 3"),
        ],
        &[
            ("a.py", "from queue import Line\nprint(Line.n)"),
            ("queue.py", "class Line: n = 3\nif __name__ == '__main__': print(0)"),
        ],
    ];
    assert_right("python3", &programs, run);
    let from_above: Files = &[
        (
            "src/main.py",
            "import os, sys\nsys.path.append(os.path.dirname(__file__) + '/..')\nfrom lib.three import N\nprint(N)",
        ),
        ("lib/three.py", "N = 3"),
    ];
    assert_right("python3", &[from_above], grade);
}

#[test]
fn a_python_program_may_be_named_like_a_module_of_the_library() {
    let programs: [Files; 3] = [
        &[("random.py", "import random\nprint(random.randint(3, 3))")],
        &[("bisect.py", "import three"), ("three.py", "import random\nprint(random.choices([3], [1])[0])")],
        &[("a.py", "import heapq\nprint(heapq.nlargest(1, [3])[0])"), ("heapq.py", "n = input()\nprint(n)")],
    ];
    assert_right("python3", &programs, run);
}

#[test]
fn a_computed_import_reaches_no_other_program() {
    if have("python3") {
        assert_verdict(&run(&[("a.py", "__import__('b' + 'ob')"), ("bob.py", "print(3)")]), "RE");
    }
}

#[test]
fn node_loads_what_it_would_by_itself() {
    let programs: [Files; 4] = [
        &[
            ("a.js", "exports.n = 1; console.log(require('./lib').n + require('./two.json'))"),
            ("lib/index.js", "exports.n = require('../a').n"),
            ("two.json", "2"),
        ],
        &[
            ("a.js", "import { n } from './n.js'; import c from './c.cjs'; console.log(n + c)"),
            ("n.js", "export const n = 1"),
            ("c.cjs", "module.exports = 2"),
            ("package.json", "{\"type\": \"module\"}"),
        ],
        &[("a.js", "import { n } from './n.js'; console.log(n)"), ("n.js", "export const n = 3")],
        &[("a.js", "console.log(await Promise.resolve(3))")],
    ];
    assert_right("node", &programs, run);
}

#[test]
fn a_student_has_the_data_files_that_the_program_names() {
    let beside = "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'data', 'n.txt')).read())";
    let programs: [Files; 5] = [
        &[("main.py", "exec(open('lib.py').read())\nprint(three())"), ("lib.py", "def three(): return 3")],
        &[("a.py", "print(open('n.txt').read())"), ("n.txt", "3")],
        &[("a.py", beside), ("data/n.txt", "3")],
        &[("src/main.py", "print(open('./data/n.csv').read())"), ("data/n.csv", "3")],
        &[("a.py", "import os\nprint(0 if os.path.exists('in.txt') else 3)"), ("in.txt", "")],
    ];
    assert_right("python3", &programs, grade);
    if have("python3") {
        assert_verdict(&run(programs[1]), "RE");
        let folder = Folder::new();
        folder.write("problems/p/1.in", "1").write("problems/p/1.ans", "1");
        folder.write("problems/p/2.in", "2").write("problems/p/2.ans", "2");
        folder.write("in/amy/p.py", "print(open('in.txt').read())").write("in/amy/in.txt", "1");
        folder.write("in/bob/p.py", "print(open('in.txt').read())");
        assert_eq!(column(&folder.report("grade in")["results"], "status"), ["review", "judged"]);
    }
}

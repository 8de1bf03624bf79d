use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::java::Outline;
use super::*;
use crate::base::fuzz::{config, damaged_text};
use crate::base::time_budget::with_wholeness;

fn parsed<'a>(language: &str, text: &'a str) -> Parsed<'a> {
    Parsed::new(Grammar::named(language).unwrap(), text).unwrap()
}

#[test]
fn an_entry_point_is_found_in_every_form_and_nowhere_else() {
    let cases = [
        ("c", "main() { puts(\"a\"); }", Entry::Main),
        ("c", "main(argc, argv) int argc; char **argv; { return 0; }", Entry::Main),
        ("c", "#define F(i) for (;;)\nint main(void) { F(i) { oops } ", Entry::Main),
        (
            "c",
            "int main(); /* int main() {} */ int f() { return main(); } char *s = \"main() {\";",
            Entry::Absent,
        ),
        ("c", "#if 0\nint main() {}\n#endif\n", Entry::Absent),
        ("c", "#ifdef TEST\nint main() {}\n#endif\n", Entry::Optional),
        ("c", "#ifndef TEST\nint main() {}\n#endif\n", Entry::Main),
        ("cpp", "auto main() -> int try {} catch (...) {}", Entry::Main),
        (
            "cpp",
            "struct A { void main() {} }; namespace b { int main() {} } void C::main() {}",
            Entry::Absent,
        ),
        ("python", "def f():\n    print(1)\nif '__main__' == __name__:\n    f()\n", Entry::Main),
        ("python", "for line in open(0):\n    print(line)\n", Entry::TopLevel),
        (
            "python",
            "'''Doc.'''\nimport sys\nsys.setrecursionlimit(9)\nT = list(range(9))\ndef f():\n    print(1)\n",
            Entry::Absent,
        ),
        ("java", "void main() { IO.println(1); }", Entry::Main),
        ("java", "class A { int main(int a) { return a; } }", Entry::Absent),
        ("rust", "fn f<'a>(a: &'a str) {} fn main() {}", Entry::Main),
        ("rust", "impl A { fn main() {} }", Entry::Absent),
        ("go", "package main\nfunc main() {}\n", Entry::Main),
        ("javascript", "const a = require('a');\nmodule.exports = () => { a(); };", Entry::Absent),
        ("javascript", "process.stdin.on('data', () => {});", Entry::TopLevel),
        ("javascript", "if (require.main === module) { f(); }", Entry::Main),
    ];
    for (language, text, entry) in cases {
        assert_eq!(parsed(language, text).entry(), entry, "{text}");
    }
}

#[test]
fn imports_are_read_from_code_alone() {
    let cases = [
        (
            "c",
            "#include <a.h>\n/*\n#include \"no.h\"\n*/\nint t[] = {\n# include \"t.inc\"\n};\n#include H\n",
            "a.h 't.inc' ?",
        ),
        (
            "python",
            "import a.b as c, d # import no\nfrom ..e import f as g\n__import__('h')\nimport_module(i)\n",
            "a.b d ..e ..e.f h ?",
        ),
        ("java", "import a.b.*; import static c.D.e; class A {}", "a.b c.D.e"),
        (
            "rust",
            "mod a; mod b { mod c; } #[path = \"x.rs\"] mod d; const S: &str = include_str!(\"s\");",
            "a b/c 'x.rs' 's'",
        ),
        (
            "javascript",
            "import a from './a.js'; export * from 'b'; require(`../c`); import(d);",
            "'./a.js' b '../c' ?",
        ),
        ("go", "package main\nimport (\n\"fmt\"\nu \"m/util\"\n)\n", "fmt m/util"),
    ];
    for (language, text, expected) in cases {
        let shown = |import| match import {
            Import::File(path) => format!("'{path}'"),
            Import::Module(name) => name,
            Import::Computed => "?".to_owned(),
        };
        let imports: Vec<String> = parsed(language, text).imports().into_iter().map(shown).collect();
        assert_eq!(imports.join(" "), expected);
    }
}

#[test]
fn definitions_are_told_from_declarations() {
    let signatures =
        |all: Vec<Definition>| all.into_iter().map(|one| one.signature).collect::<Vec<_>>().join(" ");
    let source = parsed(
        "cpp",
        "extern int a; int b[3], *c = 0, d(int); static int e; struct S { int f; static int g; S(); int h() const; };\n\
         int &S::i(const S &s) const { int j; } S operator+(S a, S b) {} S::~S() {} namespace { int k; }",
    );
    assert_eq!(signatures(source.definitions()), "b c S::i(constS&)const operator+(S,S) S::~S()");
    assert_eq!(signatures(source.declarations()), "a d(int) g S() h()const");
    assert_eq!(
        signatures(parsed("go", "package p\nvar a, b int\nfunc (s *S) C() {}\n").definitions()),
        ".a .b S.C"
    );
    assert_eq!(signatures(parsed("python", "A = 1\n@d\ndef b():\n    c = 1\n").definitions()), "A b");
    assert_eq!(
        signatures(parsed("javascript", "export function a() {} const b = 1, c = 2;").definitions()),
        "a b c"
    );
}

#[test]
fn a_call_has_its_line_and_its_strings_even_in_a_macro() {
    let cases = [
        (
            "c",
            "// f(\"no\")\n#define IO freopen(\"a.in\", \"r\", stdin) // b\n",
            "freopen",
            vec!["a.in", "r"],
        ),
        ("cpp", "int main() {\nstd::get<0>(\"a\"); }", "get", vec!["a"]),
        ("python", "# f()\nio.open(r'a.in', n)\n", "open", vec!["a.in"]),
        ("java", "class A {\nObject o = new java.io.File(\"a.in\"); }", "File", vec!["a.in"]),
        ("rust", "fn main() {\nprintln!(\"a\"); }", "println", vec!["a"]),
    ];
    for (language, text, name, strings) in cases {
        assert_eq!(parsed(language, text).calls(), [Call { name, line: 2, strings }]);
    }
}

#[test]
fn a_java_outline_names_the_classes_that_start() {
    let text = "package hw . one; class B { void main() {} } public @A({\"x\"}) enum A { X; static class In { static void main(String... a) {} } }";
    let outline = Outline::of(&parsed("java", text));
    assert_eq!((outline.package.as_deref(), outline.public_type.as_deref()), (Some("hw.one"), Some("A")));
    assert_eq!(outline.mains, ["A$In", "B"]);
    assert!(
        Outline::of(&parsed("java", "import module java.base;\nrecord P(int a) {}\nvoid main() {}"))
            .is_compact
    );
}

#[test]
fn a_program_is_told_from_prose_and_data() {
    let cases = [
        ("#include <stdio.h>\nint main() { printf(\"%d\", 1) }", Some("c")),
        ("a, b = map(int, input().split())\nprint(a + b)\n", Some("python")),
        ("public class A { public static void main(String[] a) { int b = 1; } }", Some("java")),
        ("I wrote main() first, and then I used print(x) to see what it does.\n", None),
        ("3\n1\n2\n", None),
        ("", None),
    ];
    for (text, language) in cases {
        assert_eq!(Grammar::of_program(text).map(Grammar::name), language, "{text}");
    }
}

#[test]
fn a_source_past_the_limits_is_refused() {
    let nested = |depth| format!("int a = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(parsed("c", &nested(5000)).tokens().len(), 10_005);
    assert!(Parsed::new(&c::GRAMMAR, &nested(100_000)).is_none());
    assert!(Parsed::new(&c::GRAMMAR, &" ".repeat(3 << 20)).is_none());
}

const SOURCES: [&str; 3] = [
    "#define A(b) \"迷\" // c\nint main() { /* a */ puts(\"b\\\"\"); // c\n  return 1'000 + 'd'; }\n",
    "'''a'''\nimport b\nif c:\n    print(f'{d} 迷') # e\n",
    "package a; mod b { mod c; } public class D { void main() { require(`e${f}`); } }",
];

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn whatever_is_found_in_damaged_text_lies_in_it(
        text in damaged_text(&SOURCES, &["/*", "*/", "//", "\"\"\"", "#define ", "main("]),
        language in select(GRAMMARS.iter().map(|grammar| grammar.name()).collect::<Vec<_>>()),
    ) {
        let source = parsed(language, &text);
        let lines = text.matches('\n').count();
        prop_assert_eq!(source.without([source.comments(), source.strings()].concat()).matches('\n').count(), lines);
        prop_assert!(source.tokens().is_sorted_by_key(|token| token.line));
        prop_assert!(source.calls().iter().all(|call| call.line <= lines + 1));
        prop_assert!(source.own_names().is_subset(&source.names()));
        prop_assert!(source.definitions().iter().all(|definition| text.contains(&definition.name)));
        prop_assert!(source.imports().len() <= text.len());
        prop_assert!(source.entry() == Entry::Absent || !text.trim().is_empty());
    }
}

const CALLED: [(&str, &str); 5] = [
    (
        "a.py",
        "import b\n@skip\nclass T(U):\n    def test_a(self, *c, d=1): # 迷\n        e[0] = f(g)\ndef test_b(): pass\nx = y = test_b()\n",
    ),
    ("a.js", "const a = (b, ...c) => b; export function test_a(d = 1) { e.push(d); }\nconsole.log(a(1));\n"),
    ("a.cpp", "int &f(int /* 迷 */ a, char *b[]);\nstatic int g(void) { return f(1, 0); }\n"),
    ("a.java", "class T { @Disabled(\"迷\") @Test void test_a() { f(1); }\n @Test void test_b() {} }\n"),
    ("a.rs", "#[test]\n#[ignore]\nfn test_a() { f(1); }\nmod m { #[test] fn test_b() {} }\n"),
];

fn damaged_file() -> impl Strategy<Value = (&'static str, String)> {
    let words = ["(", "def ", "/*", "@", "test_a", "=>"];
    select(&CALLED[..]).prop_flat_map(move |(name, code)| (Just(name), damaged_text(&[code], &words)))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn the_heads_and_statements_of_damaged_code_lie_in_it((name, text) in damaged_file()) {
        let source = Parsed::new(Grammar::of_file(name).unwrap(), &text).unwrap();
        for head in source.heads().into_iter().chain(source.prototypes()) {
            prop_assert!(text.contains(&head.name) && head.line <= text.matches('\n').count() + 1);
        }
        for head in source.prototypes().into_iter().filter(|_| name == "a.cpp") {
            let (before, after) = head.shape_around_name();
            prop_assert!(before.len() + after.len() <= 2 * text.len());
        }
        let statements = source.top_level_statements();
        prop_assert!(statements.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        prop_assert!(source.argument_counts().iter().all(|(called, _)| text.contains(called)));
        prop_assert!(source.foreign_names().iter().all(|name| text.contains(name)));
        prop_assert_eq!(&source.renamed(&|own| Some(own.to_owned())), &text);
    }

    #[test]
    fn a_damaged_suite_keeps_its_lines_as_cases_are_cut((name, text) in damaged_file()) {
        let (code, _) = suite::switched_on(name, &text);
        let public = suite::without_cases(&[(name, code.as_str())], &[vec!["test_a"]], &[vec!["test_b"]]);
        let lines = text.matches('\n').count();
        prop_assert_eq!(code.matches('\n').count(), lines);
        prop_assert!(public[0].is_empty() || public[0].matches('\n').count() == lines);
    }

    #[test]
    fn a_damaged_value_agrees_with_itself_in_any_order(
        line in damaged_text(&["{'迷': [1, -2.5, (None,)], 3: {True, 'a b'}}"], &["{", "'", ", ", "**"]),
    ) {
        if let Some(value) = Value::parse(&line) {
            prop_assert!(value.texts().iter().all(|text| line.contains(text)));
            let sorted = value.sorted();
            prop_assert!(sorted.agrees(&sorted.clone().sorted(), &|_, _| false));
        }
    }
}

#[test]
fn rust_modules_are_followed_only_so_deep() {
    let imports =
        |depth| parsed("rust", &format!("{}mod b;{}", "mod a {".repeat(depth), "}".repeat(depth))).imports();
    assert_eq!(imports(63), [Import::Module("a/".repeat(63) + "b")]);
    assert_eq!(imports(64), [Import::Computed]);
}

#[test]
fn a_parse_that_runs_out_of_time_gives_no_part_and_says_so() {
    let c = Grammar::named("c").unwrap();
    // The first is too short for anything but its macro to be cut short.
    for text in ["#define F for (;;)\n".to_owned(), "int a;\n".repeat(200)] {
        assert!(Parsed::new(c, &text).is_some());
        assert!(matches!(with_wholeness(|| Parsed::within(Duration::ZERO, c, &text)), (None, false)));
    }
}

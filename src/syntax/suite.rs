//! Editing the source of unit tests: switching cases on, and cutting out the hidden ones or a student's own.
//!
//! Every edit leaves the lines where they are, so that a message's line number holds for the teacher's file.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::parsed::cut;
use super::{Node, Parsed};
use crate::base::{paths, text};

/// The marks by which JUnit and Rust switch a case off. Exercism puts one on every case but the first.
const OFF_MARKS: [&str; 3] = ["Disabled", "Ignore", "ignore"];

/// A file's text without its comments and its marks of [`OFF_MARKS`], and the functions and classes that had one.
pub fn switched_on(file_name: &str, code: &str) -> (String, Vec<String>) {
    let Some(parsed) = Parsed::of_file(file_name, code) else { return (code.to_owned(), Vec::new()) };
    let (mut cuts, mut names) = (Vec::new(), Vec::new());
    for node in parsed.nodes() {
        if node.kind().ends_with("comment") && node.kind() != "doc_comment" {
            cuts.push(node.byte_range());
        } else if let Some(owner) = switched_off_by(&parsed, node) {
            cuts.push(node.byte_range());
            names.extend(owner.child_by_field_name("name").map(|name| parsed.text_of(name).to_owned()));
        }
    }
    (cut(code, cuts, ""), names)
}

fn switched_off_by<'a>(parsed: &Parsed, mark: Node<'a>) -> Option<Node<'a>> {
    let (name, owner) = match mark.kind() {
        "annotation" | "marker_annotation" => (mark.child_by_field_name("name")?, mark.parent()?.parent()?),
        "attribute_item" => {
            let mut later = std::iter::successors(Some(mark), Node::next_named_sibling);
            (mark.named_child(0)?.named_child(0)?, later.find(|node| node.kind() == "function_item")?)
        }
        _ => return None,
    };
    let name = parsed.text_of(name).rsplit('.').next()?;
    OFF_MARKS.contains(&name).then_some(owner)
}

/// A Rust file without its author's tests and the modules that are there for them, if it has any.
pub fn without_own_tests(file_name: &str, code: &str) -> Option<String> {
    let parsed = Parsed::of_file(file_name, code)?;
    let is_attribute = |node: &Node| node.kind() == "attribute_item";
    let test_span = |item: Node| {
        let due = match item.kind() {
            "function_item" => "#[test]",
            "mod_item" if parsed.text_of(item).contains("#[test]") => "#[cfg(test)]",
            _ => return None,
        };
        let before = std::iter::successors(item.prev_named_sibling(), Node::prev_named_sibling);
        let marks: Vec<Node> =
            before.take_while(|node| is_attribute(node) || node.kind().ends_with("comment")).collect();
        let start = marks.last()?.start_byte();
        marks.iter().any(|mark| parsed.text_of(*mark) == due).then_some(start..item.end_byte())
    };
    let cuts: Vec<Range<usize>> = parsed.nodes().filter_map(test_span).collect();
    (!cuts.is_empty()).then(|| cut(code, cuts, ""))
}

/// The texts of `files` without the hidden cases, and without the classes, helpers and data that only those use.
///
/// A case is given as the names that lead to it: perhaps its file's, then its classes' or modules', then its own.
pub fn without_cases(files: &[(&str, &str)], samples: &[Vec<&str>], hidden: &[Vec<&str>]) -> Vec<String> {
    let parsed: Vec<Option<Parsed>> = files.iter().map(|(name, code)| Parsed::of_file(name, code)).collect();
    let stems: Vec<String> = files.iter().map(|(name, _)| paths::stem(Path::new(name))).collect();
    let mut outline = Outline::default();
    for (file, parsed) in parsed.iter().enumerate() {
        let whole = outline.add(file, None, &stems[file], 0..files[file].1.len());
        match parsed {
            Some(parsed) => outline.add_members(parsed, parsed.root(), whole),
            // What cannot be read cannot be cut.
            None => outline.parts[whole].is_cut = true,
        }
    }
    outline.collect_words(files);

    for index in 0..outline.parts.len() {
        let path = outline.path_within_file(index);
        let is_among =
            |cases: &[Vec<&str>]| !path.is_empty() && cases.iter().any(|case| case.ends_with(&path));
        outline.parts[index].is_cut |= is_among(hidden) && !is_among(samples);
    }
    outline.cut_what_only_hidden_cases_use(samples, hidden);

    let trimmed = files.iter().enumerate().map(|(file, (name, code))| {
        let cuts = outline.parts.iter().filter(|part| part.file == file && part.is_cut);
        // Python allows no empty block.
        let filler = if name.ends_with(".py") { "pass" } else { "" };
        cut(code, cuts.map(|part| part.span.clone()).collect(), filler)
    });
    trimmed.collect()
}

/// A file, or something in it that has a name: a class, a module, a function or a variable.
struct Part<'a> {
    file: usize,
    parent: Option<usize>,
    name: &'a str,
    span: Range<usize>,
    /// Those outside the parts within it. Strings count, since a framework may look a helper up by its name.
    words: HashSet<&'a str>,
    is_cut: bool,
}

/// The parts of all files, each before those within it.
#[derive(Default)]
struct Outline<'a> {
    parts: Vec<Part<'a>>,
}

impl<'a> Outline<'a> {
    fn add(&mut self, file: usize, parent: Option<usize>, name: &'a str, span: Range<usize>) -> usize {
        self.parts.push(Part { file, parent, name, span, words: HashSet::new(), is_cut: false });
        self.parts.len() - 1
    }

    fn add_members(&mut self, parsed: &Parsed<'a>, body: Node, parent: usize) {
        // Rust's attributes stand beside what they belong to.
        let mut attributes_start = None;
        for node in body.named_children(&mut body.walk()) {
            if node.kind() == "attribute_item" {
                attributes_start.get_or_insert(node.start_byte());
                continue;
            }
            let span = attributes_start.take().unwrap_or(node.start_byte())..node.end_byte();
            let definition = node.child_by_field_name("definition").unwrap_or(node);
            let Some(name) = defined_name(parsed, definition) else { continue };
            let part = self.add(self.parts[parent].file, Some(parent), name, span);
            if ["class_definition", "class_declaration", "mod_item"].contains(&definition.kind())
                && let Some(body) = definition.child_by_field_name("body")
            {
                self.add_members(parsed, body, part);
            }
        }
    }

    fn collect_words(&mut self, files: &[(&str, &'a str)]) {
        let mut inner: Vec<Vec<Range<usize>>> = vec![Vec::new(); self.parts.len()];
        for part in &self.parts {
            if let Some(parent) = part.parent {
                inner[parent].push(part.span.clone());
            }
        }
        for (part, inner) in self.parts.iter_mut().zip(inner) {
            let starts = [part.span.start].into_iter().chain(inner.iter().map(|span| span.end));
            let ends = inner.iter().map(|span| span.start).chain([part.span.end]);
            let code = files[part.file].1;
            part.words = starts.zip(ends).flat_map(|(start, end)| text::words(&code[start..end])).collect();
        }
    }

    /// A part and those round it, the innermost first.
    fn outwards(&self, index: usize) -> impl Iterator<Item = &Part<'a>> {
        std::iter::successors(Some(&self.parts[index]), |part| Some(&self.parts[part.parent?]))
    }

    fn path_within_file(&self, index: usize) -> Vec<&'a str> {
        let inside = self.outwards(index).filter(|part| part.parent.is_some());
        let mut path: Vec<&str> = inside.map(|part| part.name).collect();
        path.reverse();
        path
    }

    /// What nothing names stays, since the framework calls it by itself: `setUp`, or a method with `@BeforeEach`.
    fn cut_what_only_hidden_cases_use(&mut self, samples: &[Vec<&str>], hidden: &[Vec<&str>]) {
        loop {
            let mut used_by_hidden: HashSet<&str> = hidden.iter().flatten().copied().collect();
            let mut used_by_rest: HashSet<&str> = samples.iter().flatten().copied().collect();
            let mut kept = Vec::new();
            for (index, part) in self.parts.iter().enumerate() {
                let own_names: Vec<&str> = self.outwards(index).map(|part| part.name).collect();
                let named = part.words.iter().filter(|word| !own_names.contains(word));
                if self.outwards(index).any(|part| part.is_cut) {
                    used_by_hidden.extend(named);
                } else {
                    used_by_rest.extend(named);
                    kept.push(index);
                }
            }
            kept.retain(|&index| {
                let name = self.parts[index].name;
                used_by_hidden.contains(name) && !used_by_rest.contains(name)
            });
            if kept.is_empty() {
                return;
            }
            for index in kept {
                self.parts[index].is_cut = true;
            }
        }
    }
}

fn defined_name<'a>(parsed: &Parsed<'a>, node: Node) -> Option<&'a str> {
    let name = match node.kind() {
        // Python's `CASES = [...]`, and `CASES.append(...)` with it.
        "expression_statement" if node.named_child(0)?.kind() != "string" => {
            return text::words(parsed.text_of(node)).next();
        }
        "import_statement" | "import_from_statement" | "extern_crate_declaration" => return None,
        "field_declaration" => node.child_by_field_name("declarator")?.child_by_field_name("name")?,
        _ => node.child_by_field_name("name")?,
    };
    Some(parsed.text_of(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word `secretN` must go, and each `keptN` must stay on its line.
    #[track_caller]
    fn assert_trimmed(files: &[(&str, &str)], samples: &[&str], hidden: &[&str]) {
        let [samples, hidden] = [samples, hidden]
            .map(|names| names.iter().map(|name| name.split('.').collect()).collect::<Vec<_>>());
        let plain: Vec<String> = files.iter().map(|(name, code)| switched_on(name, code).0).collect();
        let named: Vec<(&str, &str)> =
            files.iter().zip(&plain).map(|((name, _), code)| (*name, code.as_str())).collect();
        for ((name, code), trimmed) in files.iter().zip(without_cases(&named, &samples, &hidden)) {
            assert!(
                !trimmed.contains("secret") && !Parsed::of_file(name, &trimmed).unwrap().has_errors(),
                "{trimmed}"
            );
            let kept = |text: &str| text.split('\n').map(|line| line.contains("kept")).collect::<Vec<_>>();
            assert_eq!(kept(code), kept(&trimmed), "{trimmed}");
        }
    }

    #[test]
    fn python_loses_hidden_cases_and_what_only_they_use() {
        let mixed = "import kept1
TABLE = [secret1]  # secret2
TABLE.append(secret3)
def shared(): return kept2
def expected(n): return secret4(TABLE, expected(n))
class Open(Base):
    def setUp(self): kept3()
    def test_one(self): shared(kept4)
    @mark(secret5)
    def test_two(self): expected(shared())
class Closed(Base):
    def setUp(self): secret6()
    def test_one(self): secret7()
";
        let files = [
            ("a.py", mixed),
            ("b.py", "UNUSED = secret8\ndef test_one(): pass\n"),
            ("conftest.py", "kept5 = 1\n"),
        ];
        assert_trimmed(&files, &["a.Open.test_one"], &["a.Open.test_two", "a.Closed.test_one", "b.test_one"]);
    }

    #[test]
    fn java_loses_them_with_their_annotations_and_sources() {
        let code = "class T {
    /** secret1 */ static final int[] BIG = {secret2};
    @BeforeEach void start() { kept1(); }
    @Disabled(\"secret3\") @Test void small() { kept2(Adder.add(1)); }
    @ParameterizedTest @MethodSource(\"pairs\") void add(int a) { secret4(BIG); }
    static Object pairs() { return secret5; }
    @Nested class Inner { int x = secret6; @Test void small() {} }
}";
        assert_trimmed(&[("T.java", code)], &["T.small"], &["T.add", "T.Inner.small"]);
        assert_eq!(switched_on("T.java", code).1, ["small"]);
    }

    #[test]
    fn rust_loses_them_with_their_attributes() {
        let code = "use kept1::*;
const BIG: u8 = secret1;
/// secret2
#[test]
#[ignore = \"secret3\"]
#[should_panic(expected = \"secret4\")]
fn large() { BIG; }
mod inner { #[test] fn small() { kept2(); }
    #[test] fn large() { secret5(); } }
";
        assert_trimmed(&[("t.rs", code)], &["inner.small"], &["large", "inner.large"]);
        assert_eq!(switched_on("t.rs", code).1, ["large"]);
    }
}

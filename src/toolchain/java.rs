//! What a Java file must be called, and which class to start, read from its text.

use crate::base::code;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Outline {
    package: Option<String>,
    first_class: Option<String>,
    public_class: Option<String>,
    /// Binary names, such as `Main$Solver`.
    classes_with_main: Vec<String>,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let code = code::without_comments_and_strings(text);
        let tokens: Vec<&str> = code::tokens(&code).collect();
        let mut outline = Self::default();
        // One entry for each open brace: the class that it opens, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        let mut declared = None;
        let mut statement_start = 0;
        for (at, &token) in tokens.iter().enumerate() {
            let statement = &tokens[statement_start..at];
            match token {
                "{" => open.push(declared.take()),
                "}" => drop(open.pop()),
                ";" if open.is_empty() && statement.first() == Some(&"package") => {
                    outline.package =
                        Some(statement[1..].concat()).filter(|name| name.split('.').all(is_name))
                }
                "class" | "interface" | "enum" | "record"
                    if statement.last() != Some(&".") && declared.is_none() =>
                {
                    let follows = |offset| tokens.get(at + offset).copied().unwrap_or_default();
                    declared = Some(follows(1)).filter(|name| {
                        is_name(name) && (token != "record" || ["(", "<"].contains(&follows(2)))
                    });
                    if let Some(name) = declared.filter(|_| open.is_empty()) {
                        outline.first_class.get_or_insert_with(|| name.to_owned());
                        if statement.contains(&"public") {
                            outline.public_class.get_or_insert_with(|| name.to_owned());
                        }
                    }
                }
                "main"
                    if statement.last() == Some(&"void")
                        && !open.is_empty()
                        && open.iter().all(Option::is_some) =>
                {
                    outline
                        .classes_with_main
                        .push(open.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                _ => {}
            }
            if matches!(token, "{" | "}" | ";") {
                statement_start = at + 1;
            }
        }
        outline
    }

    /// The path that `javac` insists on; `fallback` names a file without a public class.
    pub fn file_name(&self, fallback: &str) -> String {
        format!("{}.java", self.qualified(self.public_class.as_deref().unwrap_or(fallback)).replace('.', "/"))
    }

    pub fn main_class(&self) -> String {
        let preferred = |name: &&String| Some(*name) == self.public_class.as_ref() || *name == "Main";
        let with_main = self.classes_with_main.iter().find(preferred).or(self.classes_with_main.first());
        self.qualified(
            with_main
                .or(self.public_class.as_ref())
                .or(self.first_class.as_ref())
                .map_or("Main", String::as_str),
        )
    }

    fn qualified(&self, class: &str) -> String {
        self.package.as_ref().map_or_else(|| class.to_owned(), |package| format!("{package}.{class}"))
    }
}

/// Anything else is a compile error, and must not become a path or a word of a command.
fn is_name(word: &str) -> bool {
    (1..=200).contains(&word.len()) && word.chars().all(code::is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_file_name_and_the_class_to_start() {
        let cases = [
            ("package ./x; public class \0 { void main() {} }", "Main.java", "Main"),
            ("public class Main { public static void main(String[] a) {} }", "Main.java", "Main"),
            (
                "package hw.one; // public class No\n public final class A {} class B { static void main(String[] a) {} }",
                "hw/one/A.java",
                "hw.one.B",
            ),
            (
                "class Util { String s = \"void main(\"; char c = '{'; } class 题 { static void main(String... a) {} }",
                "Main.java",
                "题",
            ),
            (
                "public class A { Object o = A.class; int record = 1; static class In { static void main(String[] a) {} } }",
                "A.java",
                "A$In",
            ),
        ];
        for (text, file, class) in cases {
            let outline = Outline::of(text);
            assert_eq!((outline.file_name("Main").as_str(), outline.main_class().as_str()), (file, class));
        }
    }
}

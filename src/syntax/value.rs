//! A line that spells a Python value, as the prompt shows one.

use super::parsed::children;
use super::{Grammar, Node, Parsed};

const MOST_DEPTH: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// A number, `True`, `False` or `None`, as it is spelt.
    Word(String),
    /// A string with its quotes, or the name of a class or a field.
    Text(String),
    /// The kind of its node, such as `list` or a dictionary's `pair`, and its items. Those of a set are sorted.
    Group(&'static str, Vec<Value>),
}

impl Value {
    pub fn parse(line: &str) -> Option<Self> {
        let code = Parsed::new(Grammar::named("python")?, line).filter(|code| !code.has_errors())?;
        let [statement] = children(code.root())[..] else { return None };
        let [expression] = children(statement)[..] else { return None };
        Self::of(&code, expression, 0).filter(|_| code.text_of(expression) == line)
    }

    fn of(code: &Parsed, node: Node, depth: usize) -> Option<Self> {
        let text = || code.text_of(node).to_owned();
        match node.kind() {
            "integer" | "float" | "unary_operator" | "true" | "false" | "none" => Some(Self::Word(text())),
            "identifier" if ["inf", "nan"].contains(&code.text_of(node)) => Some(Self::Word(text())),
            "string" => Some(Self::Text(text())),
            // As in `set()` and `Point(x=1)`.
            kind @ ("call" | "keyword_argument") if depth < MOST_DEPTH => {
                let [name, inside] = children(node)[..] else { return None };
                let kind = if kind == "call" { "call" } else { "keyword_argument" };
                let name = Self::Text(code.text_of(name).to_owned());
                Some(Self::Group(kind, vec![name, Self::of(code, inside, depth + 1)?]))
            }
            kind if depth < MOST_DEPTH => {
                let kind = ["list", "tuple", "set", "dictionary", "pair", "argument_list"]
                    .into_iter()
                    .find(|own| *own == kind)?;
                let items = children(node).into_iter().map(|item| Self::of(code, item, depth + 1));
                let mut items: Vec<Self> = items.collect::<Option<_>>()?;
                if kind == "set" {
                    items.sort();
                }
                Some(Self::Group(kind, items))
            }
            _ => None,
        }
    }

    /// With the keys of every dictionary in order.
    pub fn sorted(self) -> Self {
        let Self::Group(kind, items) = self else { return self };
        let mut items: Vec<Self> = items.into_iter().map(Self::sorted).collect();
        if kind == "dictionary" {
            items.sort();
        }
        Self::Group(kind, items)
    }

    /// Whether the two are the same, but for words that `is_close` accepts.
    pub fn agrees(&self, other: &Self, is_close: &dyn Fn(&str, &str) -> bool) -> bool {
        match (self, other) {
            (Self::Word(own), Self::Word(other)) => own == other || is_close(own, other),
            (Self::Group(kind, own), Self::Group(other_kind, other)) => {
                (kind, own.len()) == (other_kind, other.len())
                    && own.iter().zip(other).all(|(own, other)| own.agrees(other, is_close))
            }
            _ => self == other,
        }
    }

    /// Its strings, in order.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Word(_) => Vec::new(),
            Self::Text(text) => vec![text],
            Self::Group(_, items) => items.iter().flat_map(Self::texts).collect(),
        }
    }
}

//! Every loop that counts or has a condition is a `while`, and `if (!c) A else B` is `if (c) B else A`.

use super::rewrite::{Opening, Writer};
use super::roles::{Field, Role};

impl Writer<'_, '_> {
    /// The value of a condition that is a literal, or that compares two whole numbers.
    fn truth(&self, condition: usize) -> Option<bool> {
        let text = |at: usize| self.tree[self.tree.bare(at)].text;
        let Some((left, operator, right)) = self.operands(self.tree.bare(condition)) else {
            return match text(condition) {
                "0" | "false" | "False" => Some(false),
                "1" | "true" | "True" => Some(true),
                _ => None,
            };
        };
        let order = text(left).parse::<i64>().ok()?.cmp(&text(right).parse().ok()?);
        match operator {
            "<" => Some(order.is_lt()),
            "<=" => Some(order.is_le()),
            ">" => Some(order.is_gt()),
            ">=" => Some(order.is_ge()),
            "==" | "===" => Some(order.is_eq()),
            "!=" | "!==" => Some(order.is_ne()),
            _ => None,
        }
    }

    /// `#if 0` is how C shuts code off.
    pub(super) fn directive(&mut self, at: usize) {
        let tree = self.tree;
        let Some(holds) = tree.field(at, Field::Condition).and_then(|condition| self.truth(condition)) else {
            return self.nodes(tree.children(at));
        };
        let then: Vec<usize> = tree.fields(at, Field::None).collect();
        let otherwise: Vec<usize> =
            tree.fields(at, Field::Otherwise).flat_map(|own| tree.parts(own)).collect();
        let (taken, dead) = if holds { (then, otherwise) } else { (otherwise, then) };
        self.nodes(taken);
        self.apart(Opening::Dead, |writer| writer.nodes(dead));
    }

    pub(super) fn branch(&mut self, at: usize) {
        let tree = self.tree;
        let Some(condition) = tree.field(at, Field::Condition).map(|own| tree.bare(own)) else {
            return self.nodes(tree.children(at));
        };
        // Python lists its `elif` and `else` side by side; elsewhere each lies within the one before.
        let next = Some(tree[at].end).filter(|&next| next < tree[tree[at].parent].end);
        let otherwise = match tree[at].kind.name == "elif_clause" {
            true => next,
            false => tree.field(at, Field::Otherwise),
        };
        let (mut then, mut otherwise) = (tree.field(at, Field::Body), otherwise.map(|own| tree.bare(own)));
        self.nodes(tree.fields(at, Field::Start));
        if let Some(holds) = self.truth(condition) {
            let (taken, dead) = if holds { (then, otherwise) } else { (otherwise, then) };
            self.nodes(taken);
            return self.apart(Opening::Dead, |writer| writer.nodes(dead));
        }
        self.word("if");
        if otherwise.is_some() && self.opposite(condition) {
            std::mem::swap(&mut then, &mut otherwise);
        } else {
            self.node(condition);
        }
        self.nodes(then);
        if let Some(otherwise) = otherwise {
            self.word("else");
            self.node(otherwise);
        }
    }

    /// Writes the opposite of a condition, if that is the plainer of the two.
    fn opposite(&mut self, condition: usize) -> bool {
        let tree = self.tree;
        match self.operands(condition) {
            Some((left, "!=", right)) => self.operation(left, "==", right),
            Some((left, "!==", right)) => self.operation(left, "===", right),
            Some((left, "<=", right)) => self.operation(left, ">", right),
            Some((left, ">=", right)) => self.operation(left, "<", right),
            _ if tree[condition].role == Role::Unary && ["!", "not"].contains(&tree.sign(condition)) => {
                self.nodes(tree.parts(condition))
            }
            _ => return false,
        }
        true
    }

    pub(super) fn repetition(&mut self, at: usize) {
        let tree = self.tree;
        let head = tree.parts(at).find(|&part| tree[part].role == Role::LoopHead).unwrap_or(at);
        let body = tree.fields(at, Field::Body).chain(tree.fields(at, Field::Otherwise));
        if let (Some(variable), Some(values)) =
            (tree.field(head, Field::Target), tree.field(head, Field::Value))
        {
            return self.for_each(variable, tree.bare(values), body);
        }
        // Go's `for condition` gives the condition no field.
        let unnamed =
            || tree.fields(at, Field::None).find(|&part| part != head && tree[part].kind.name != "label");
        let condition = tree.field(head, Field::Condition).or_else(unnamed);
        self.nodes(tree.fields(head, Field::Start));
        match condition.and_then(|condition| self.truth(condition)) {
            Some(false) if tree[at].kind.name == "do_statement" => self.nodes(body),
            Some(false) => self.apart(Opening::Dead, |writer| writer.nodes(body)),
            truth => {
                self.word("while");
                self.nodes(condition.filter(|_| truth.is_none()));
                self.nodes(body.chain(tree.fields(head, Field::Update)));
            }
        }
    }

    fn for_each(&mut self, variable: usize, values: usize, body: impl Iterator<Item = usize>) {
        let Some(Count { start, comparison, end, step }) = self.count(values) else {
            self.word("for");
            return self.nodes([variable, values].into_iter().chain(body));
        };
        let or = |node: Option<usize>, usual| {
            move |writer: &mut Self| match node {
                Some(node) => writer.node(node),
                None => writer.word(usual),
            }
        };
        let begin = |writer: &mut Self| writer.set(variable, "", or(start, "0"));
        match start.is_none_or(|start| self.is_constant(start)) {
            true => self.apart(Opening::Aside, begin),
            false => begin(self),
        }
        let down = step.filter(|&step| self.tree[step].role == Role::Unary);
        self.word("while");
        self.operation(variable, if down.is_some() { ">" } else { comparison }, end);
        self.nodes(body);
        match down {
            Some(step) => self.set(variable, "-", or(self.tree.parts(step).next(), "1")),
            None => self.set(variable, "+", or(step, "1")),
        }
    }

    /// Python's `range(a, b)` or Rust's `a..b`.
    fn count(&self, values: usize) -> Option<Count> {
        let tree = self.tree;
        let parts: Vec<usize> = tree.parts(values).collect();
        let (bounds, comparison) = match (tree[values].role, &parts[..]) {
            (Role::Range, [_, _]) => (parts, if tree.sign(values) == "..=" { "<=" } else { "<" }),
            (Role::Call, &[name, bounds]) if tree[name].text == "range" => {
                (tree.parts(bounds).collect(), "<")
            }
            _ => return None,
        };
        match bounds[..] {
            [] => None,
            [end] => Some(Count { start: None, comparison, end, step: None }),
            [start, end, ..] => {
                Some(Count { start: Some(start), comparison, end, step: bounds.get(2).copied() })
            }
        }
    }
}

struct Count {
    start: Option<usize>,
    comparison: &'static str,
    end: usize,
    step: Option<usize>,
}

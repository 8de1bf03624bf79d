//! Which names a program gives itself, and which of its statements have no bearing on what it does.
//!
//! Names are told apart by their spelling alone, so a doubt leaves a statement in use.

use std::collections::{HashMap, HashSet};

use super::roles::{Field, Role};
use super::tree::Tree;

pub struct OwnNames<'a> {
    all: HashSet<&'a str>,
    /// Those that may follow a dot. In `max = Math.max(a, b)` only the first is the program's own.
    members: HashSet<&'a str>,
}

impl<'a> OwnNames<'a> {
    pub fn of(tree: &Tree<'a>) -> Self {
        let mut names = Self { all: HashSet::new(), members: HashSet::new() };
        for item in tree.items.iter().filter(|item| item.role == Role::Name) {
            let parent = &tree[item.parent];
            let is_set = parent.field == Field::Target && tree[parent.parent].role == Role::Assignment;
            let is_member = match item.field {
                Field::Member => is_set || parent.kind.name == "pair",
                _ => {
                    let is_field = item.kind.name == "field_identifier"
                        || tree[parent.parent].kind.name == "field_declaration";
                    let is_variant = parent.kind.name.starts_with("enum");
                    item.is_bound
                        && (is_field || is_variant || matches!(parent.role, Role::Function | Role::Class))
                }
            };
            names.members.extend(is_member.then_some(item.text));
            names.all.extend((is_member || item.is_bound).then_some(item.text));
        }
        names
    }

    pub fn has(&self, tree: &Tree, name: usize) -> bool {
        let follows_dot = name > 0 && [".", "->"].contains(&tree[name - 1].text);
        if follows_dot { &self.members } else { &self.all }.contains(tree[name].text)
    }
}

/// For each node, whether it is a statement that only sets variables which nothing needs.
pub fn idle_statements(tree: &Tree, own: &OwnNames) -> Vec<bool> {
    let mut is_idle = quiet_statements(tree, own);
    let mut needed: Vec<&str> = Vec::new();
    let mut setters: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut reads: HashMap<usize, Vec<&str>> = HashMap::new();
    // The innermost quiet statement round each node.
    let mut within: Vec<Option<usize>> = vec![None; tree.items.len()];
    for (at, item) in tree.items.iter().enumerate() {
        let outer = within[item.parent];
        within[at] = if is_idle[item.parent] { Some(item.parent) } else { outer };
        if let Some(name) = variable_set_by(tree, at).filter(|_| is_idle[at]) {
            setters.entry(tree[name].text).or_default().push(at);
        }
        let is_only_declared = item.is_bound && tree[item.parent].role == Role::Declaration;
        match within[at] {
            _ if item.role != Role::Name || is_only_declared => {}
            Some(statement) => reads.entry(statement).or_default().push(item.text),
            None => needed.push(item.text),
        }
    }
    while let Some(name) = needed.pop() {
        for setter in setters.remove(name).unwrap_or_default() {
            let mut next = Some(setter);
            while let Some(statement) = next.filter(|&statement| is_idle[statement]) {
                is_idle[statement] = false;
                needed.extend(reads.remove(&statement).unwrap_or_default());
                next = within[statement];
            }
        }
    }
    is_idle
}

/// The assignments to the program's own variables that do nothing else, and the loops and branches
/// that hold only such.
fn quiet_statements(tree: &Tree, own: &OwnNames) -> Vec<bool> {
    let count = tree.items.len();
    let (mut acts, mut sets, mut is_quiet) = (vec![false; count], vec![false; count], vec![false; count]);
    for (at, item) in tree.items.iter().enumerate().rev() {
        match item.role {
            Role::Assignment | Role::Step => {
                let is_own = variable_set_by(tree, at).is_some_and(|name| own.has(tree, name));
                is_quiet[at] = is_own && !acts[at] && stands_alone(tree, at);
                (acts[at], sets[at]) = (!is_quiet[at], true);
            }
            Role::Loop | Role::If => is_quiet[at] = sets[at] && !acts[at],
            Role::Statement => acts[at] |= !sets[at],
            Role::Call | Role::Jump | Role::Effect | Role::Lambda | Role::Function => acts[at] = true,
            _ => {}
        }
        acts[item.parent] |= acts[at];
        sets[item.parent] |= sets[at];
    }
    is_quiet
}

/// Whether nothing uses the value of an assignment.
pub fn stands_alone(tree: &Tree, at: usize) -> bool {
    let parent = tree[at].parent;
    matches!(tree[parent].role, Role::Statement | Role::Block | Role::Declaration)
        || matches!(tree[at].field, Field::Start | Field::Update)
        || tree[parent].parent == parent
}

fn variable_set_by(tree: &Tree, at: usize) -> Option<usize> {
    let target = match tree[at].role {
        Role::Assignment => tree.field(at, Field::Target)?,
        Role::Step => tree.parts(at).next()?,
        _ => return None,
    };
    let name =
        if tree[target].kind.name.ends_with("_declarator") { tree.name(target)? } else { tree.bare(target) };
    (tree[name].role == Role::Name).then_some(name)
}

//! Telling the tests that a student left in a script from the statements that its functions need.
//!
//! `fill_table()` and `push(1)` look alike, so there are three readings. The likeliest is judged
//! first, and the others only if it loses marks.

use std::collections::{HashMap, HashSet};

use super::Staged;
use super::draft::Call;
use crate::base::text;
use crate::source::TopLevel;
use crate::source::language::Layout;
use crate::syntax::{Parsed, Statement, StatementKind};
use crate::toolchain::Language;

/// The names by which Python and JavaScript print, wait or stop.
const SPEAKING: [&str; 10] =
    ["print", "pprint", "console", "stdout", "stderr", "assert", "sleep", "exit", "_exit", "quit"];

type Names<'a> = HashSet<&'a str>;

/// A script's statements, with what is known of them as a whole.
pub struct Script<'a> {
    pub statements: Vec<Statement<'a>>,
    call: &'a Call,
    /// The global variables, without functions and modules.
    variables: Names<'a>,
    functions: Names<'a>,
    /// The names that the caller or a function needs, and those from which they are made.
    needed: Names<'a>,
    /// For each name, the places of the statements that bind it and call nothing as they run.
    givers: HashMap<&'a str, Vec<usize>>,
}

impl Staged {
    /// `None` unless the main file is a script that other code calls.
    pub fn main_without_tests(&self, language: &Language) -> Option<String> {
        let call =
            self.call.as_ref().filter(|_| matches!(language.layout(), Layout::Python | Layout::Node))?;
        let code = Parsed::new(language.grammar()?, self.main_text()).filter(|code| !code.has_errors())?;
        let script = Script::new(code.top_level_statements(), call);
        let tests: HashSet<_> = script.tests(call.top_level).iter().map(|test| test.start).collect();

        // What lies between the statements is comments, and code that runs only in a main program.
        let (mut kept, mut from) = (String::new(), 0);
        for statement in script.statements.iter().filter(|statement| !tests.contains(&statement.start)) {
            let between = &code.text[from..statement.span.start];
            kept.extend(between.matches('\n'));
            kept.extend((from > 0 && !between.contains('\n')).then_some(";"));
            kept.push_str(&code.text[statement.span.clone()]);
            from = statement.span.end;
        }
        Some(kept + "\n")
    }
}

impl<'a> Script<'a> {
    pub fn new(statements: Vec<Statement<'a>>, call: &'a Call) -> Self {
        let bound_by = |is_wanted: &dyn Fn(&Statement) -> bool| -> Names {
            statements.iter().filter(|own| is_wanted(own)).flat_map(|own| own.binds.iter().copied()).collect()
        };
        let functions = bound_by(&defines);
        let variables = &bound_by(&|own| own.kind != StatementKind::Import) - &functions;

        let mut needed: Names = call.uses.iter().map(String::as_str).collect();
        needed.extend(statements.iter().filter(|own| defines(own)).flat_map(|own| &own.uses));
        let mut givers: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, own) in statements.iter().enumerate().filter(|(_, own)| !own.calls || defines(own)) {
            own.binds.iter().for_each(|&name| givers.entry(name).or_default().push(at));
        }
        let mut script = Self { statements, call, variables, functions, needed, givers };
        for at in (0..script.statements.len()).rev() {
            if script.sets_what_is_needed(&script.statements[at]) {
                script.needed.extend(&script.statements[at].uses);
            }
        }
        script
    }

    /// The statements that are not to run.
    pub fn tests(&self, reading: TopLevel) -> Vec<&Statement<'a>> {
        let last_function = self.statements.iter().rposition(|own| defines(own) && own.holds_function);
        let mut tests = Vec::new();
        // The names that have a value by now, and those that only a test would have given one.
        let (mut set, mut lost) = (Names::new(), Names::new());
        for (at, statement) in self.statements.iter().enumerate() {
            let is_late = last_function.is_some_and(|last| at > last);
            let is_test = match reading {
                _ if defines(statement) || statement.kind == StatementKind::Import => false,
                _ if !(&statement.uses - &statement.binds).is_disjoint(&lost)
                    || self.is_evident_test(statement) =>
                {
                    true
                }
                TopLevel::Most => false,
                TopLevel::Least
                    if is_late && (self.alters(statement, &set) || self.may_shadow(statement)) =>
                {
                    true
                }
                TopLevel::Least | TopLevel::Likeliest => !self.is_set_up(statement),
            };
            if is_test {
                lost.extend(&statement.binds - &set);
                tests.push(statement);
            } else {
                set.extend(&statement.binds);
                lost.retain(|name| !set.contains(name));
            }
        }
        tests
    }

    /// The readings that would run other statements than the likeliest does.
    pub fn other_readings(&self) -> impl Iterator<Item = TopLevel> {
        let starts = |reading| self.tests(reading).iter().map(|test| test.start).collect::<Vec<_>>();
        [TopLevel::Most, TopLevel::Least]
            .into_iter()
            .filter(move |other| starts(*other) != starts(TopLevel::Likeliest))
    }

    /// Whether the functions cannot do without what it binds.
    pub fn is_needed(&self, statement: &Statement) -> bool {
        !statement.binds.is_disjoint(&self.needed)
    }

    fn is_evident_test(&self, statement: &Statement) -> bool {
        is_report(statement)
            || (statement.calls && self.reached_from(statement).into_iter().any(|own| self.reads(own)))
    }

    fn is_set_up(&self, statement: &Statement) -> bool {
        if self.sets_what_is_needed(statement) {
            return true;
        }
        let reached = self.reached_from(statement);
        let is_silent = !reached.iter().any(|own| speaks(own));
        if statement.uses.is_disjoint(&self.functions) {
            // A constant, or a setting such as the depth of recursion.
            return statement.kind != StatementKind::Compound && (is_silent || !statement.calls);
        }

        let is_used_later = || {
            self.statements
                .iter()
                .any(|other| other.start > statement.start && !other.uses.is_disjoint(&statement.binds))
        };
        let may_be_asked_for =
            self.call.uses.is_empty() && statement.kind == StatementKind::Assignment && !is_used_later();
        let calls_the_tested =
            statement.uses.iter().any(|name| self.functions.contains(name) && self.call.uses.contains(*name));
        let touches_a_global =
            reached.iter().skip(1).any(|own| defines(own) && !own.uses.is_disjoint(&self.variables));
        is_silent && (may_be_asked_for || (touches_a_global && !calls_the_tested))
    }

    fn sets_what_is_needed(&self, statement: &Statement) -> bool {
        let is_needed = |name: &&str| self.variables.contains(name) && self.needed.contains(name);
        !is_report(statement) && statement.binds.iter().chain(&statement.changes).any(is_needed)
    }

    /// Whether it does more than give new names their first values.
    fn alters(&self, statement: &Statement, set: &Names) -> bool {
        let is_variable = |name: &&str| set.contains(name) && self.variables.contains(name);
        let calls_own = !statement.uses.is_disjoint(&self.functions);
        statement.binds.iter().any(is_variable)
            || (statement.binds.is_empty() && (calls_own || statement.changes.iter().any(is_variable)))
            || (calls_own && !self.is_needed(statement))
            || (statement.kind == StatementKind::Compound && calls_own)
    }

    /// Whether it may hide a built-in function from a function or a test, as `sum = 0` does.
    fn may_shadow(&self, statement: &Statement) -> bool {
        let functions = || self.statements.iter().filter(|own| defines(own));
        let is_called =
            |name: &&str| functions().any(|own| own.called.contains(name) && own.uses.contains(name));
        // Calls share the script's names, and nothing tells which of those they use.
        let is_spare = self.call.uses.is_empty() && !statement.binds.is_empty() && !self.is_needed(statement);
        is_spare || statement.binds.iter().any(|name| is_called(name) || self.call.uses.contains(*name))
    }

    /// The statement, and the functions that it may call.
    fn reached_from<'s>(&'s self, statement: &'s Statement) -> Vec<&'s Statement<'s>> {
        let mut reached: Vec<&Statement> = vec![statement];
        let (mut names, mut places, mut next) = (Names::new(), HashSet::new(), 0);
        while let Some(&user) = reached.get(next) {
            let new_names = user.uses.iter().filter(|&&name| names.insert(name));
            let givers = new_names.filter_map(|&name| self.givers.get(name)).flatten();
            reached.extend(givers.filter(|&&at| places.insert(at)).map(|&at| &self.statements[at]));
            next += 1;
        }
        reached
    }

    fn reads(&self, statement: &Statement) -> bool {
        let is_built_in = |name: &str| statement.uses.contains(name) && !self.variables.contains(name);
        is_built_in("input")
            || (statement.kind != StatementKind::Import && text::has_word(statement.text, "stdin"))
            || ["open(0", "readFileSync(0"].iter().any(|call| statement.text.contains(call))
    }
}

/// A function counts whether it is declared or assigned.
fn defines(statement: &Statement) -> bool {
    statement.kind == StatementKind::Definition
        || (statement.kind == StatementKind::Assignment && statement.holds_function && !statement.calls)
}

fn speaks(statement: &Statement) -> bool {
    statement.kind != StatementKind::Import
        && (statement.text.starts_with("assert ")
            || SPEAKING.iter().any(|name| statement.uses.contains(name) || statement.members.contains(name)))
}

fn is_report(statement: &Statement) -> bool {
    statement.kind == StatementKind::Expression && speaks(statement)
}

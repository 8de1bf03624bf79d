//! Holding a C or C++ submission to the prototypes by which a driver calls it.
//!
//! The linker goes by names, and in C++ by parameters too, so a function of another type would link
//! and then return rubbish. Only the compiler can see through typedefs, so it is asked, in a file of
//! two lines for each function: one names the expected type, and the next fails if that differs.

use std::cell::LazyCell;
use std::fmt::Write;
use std::fs;

use super::compile::{Way, flags};
use super::folder::staged_folder;
use super::located::located_errors;
use super::stage::Role;
use super::step::compiler_command;
use super::{BuildError, Plan, Toolchain};
use crate::base::error::{Action, IoContext};
use crate::base::{paths, scratch, text};
use crate::message::{Joint, Message, msg};
use crate::source::language::Layout;
use crate::syntax::{Head, Parsed};

/// A function that the driver calls.
struct Pair {
    expected: Head,
    /// The prototype as the definition of a type, whose name is still to be put between the two parts.
    around_name: (String, String),
    defined: Head,
}

impl Toolchain {
    pub(super) fn check_signatures(&self, plan: &Plan) -> Result<(), BuildError> {
        if plan.language.layout() != Layout::C || plan.staged.driver().is_none() || plan.is_from_a_package() {
            return Ok(());
        }
        let mut faults = Vec::new();
        for (name, file) in
            plan.staged.files_of(&[Role::Own]).filter(|(name, _)| plan.sources().contains(name))
        {
            let pairs = pairs(plan, name, file.text());
            for Pair { expected, defined, .. } in self.mismatches(plan, name, file.text(), &pairs)? {
                faults.push(msg!(
                    driver_signature_error,
                    file = name,
                    line = defined.line,
                    defined = defined.text,
                    expected = expected.text
                ));
            }
        }
        if faults.is_empty() {
            Ok(())
        } else {
            Err(BuildError::Rejected(Message::list(Joint::Lines, faults).worded()))
        }
    }

    fn mismatches<'a>(
        &self,
        plan: &Plan,
        name: &str,
        code: &str,
        pairs: &'a [Pair],
    ) -> Result<Vec<&'a Pair>, BuildError> {
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let probe_name = format!("judge_probe.{}", paths::extension(name.as_ref()));
        let is_c = !plan.language.is_source("a.cpp");
        // `const` changes no call in C.
        let mut probe = format!(
            "{}#include \"{name}\"\n{}",
            if is_c { "#define const\n" } else { "" },
            preamble(plan, code)
        );
        let first_line = probe.lines().count() + 1;
        for (at, Pair { expected, around_name: (before, after), .. }) in pairs.iter().enumerate() {
            let (function, wanted) = (&expected.name, format!("judge_type_{at}"));
            let check = match is_c {
                true => format!(
                    "typedef char judge_{at}[__builtin_types_compatible_p(__typeof__({function}), {wanted}) ? 1 : -1];"
                ),
                false => format!("{wanted} *judge_{at} = {function};"),
            };
            let _ = writeln!(probe, "typedef {before}{wanted}{after};\n{check}");
        }

        let dir = staged_folder(plan)?;
        fs::write(dir.path().join(&probe_name), probe)
            .cannot(Action::WriteHere, dir.path())
            .map_err(scratch::as_machine_fault)?;
        let mut flags = flags(plan, Way { standard: plan.standards.first().copied(), ..Way::default() });
        flags.extend(["-fsyntax-only", "-w", "-fmax-errors=0"].map(Into::into));
        let command = compiler_command(plan, dir.path(), &flags, std::slice::from_ref(&probe_name), "unused");
        let errors = located_errors(&text::from_bytes(&self.run_step(&command, None)?.stderr));

        // Where the submission does not know a type of the driver's, only the number of parameters can tell.
        let fails = |line: usize| errors.iter().any(|error| error.file == probe_name && error.line == line);
        let differs = |at: usize, pair: &Pair| match fails(first_line + 2 * at)
            || !knows_structures(plan, &pair.expected, code)
        {
            true => is_c && commas(&pair.expected) != commas(&pair.defined),
            false => fails(first_line + 2 * at + 1),
        };
        Ok(pairs.iter().enumerate().filter(|(at, pair)| differs(*at, pair)).map(|(_, pair)| pair).collect())
    }
}

/// The functions that this source defines and the teacher's files declare, but for those that are spelt alike.
fn pairs(plan: &Plan, name: &str, code: &str) -> Vec<Pair> {
    let heads = Parsed::of_file(name, code).map(|source| source.heads()).unwrap_or_default();
    let teachers = LazyCell::new(|| plan.staged.teachers_definitions());
    let mut pairs: Vec<Pair> = Vec::new();
    for (given_name, file) in plan.staged.files_of(&[Role::Driver, Role::Provided]) {
        let Some(given) = Parsed::of_file(given_name, file.text())
            .filter(|given| ["c", "cpp"].contains(&given.grammar.name()))
        else {
            continue;
        };
        for expected in given.prototypes().into_iter().filter(|head| plan.staged.is_asked_for(&head.name)) {
            let namesakes: Vec<&Head> = heads.iter().filter(|head| head.name == expected.name).collect();
            let is_settled = namesakes.iter().any(|head| head.shape == expected.shape)
                || pairs.iter().any(|pair| pair.expected.name == expected.name)
                || teachers.contains(&expected.name);
            if let Some(defined) = namesakes.first().filter(|_| !is_settled) {
                let (before, after) = expected.shape_around_name();
                pairs.push(Pair { around_name: (before, after), defined: (*defined).clone(), expected });
            }
        }
    }
    pairs
}

/// What the driver's prototypes may rest on: its system headers, and its short names for plain types.
fn preamble(plan: &Plan, code: &str) -> String {
    let driver =
        plan.staged.files_of(&[Role::Driver]).flat_map(|(_, file)| file.text().lines()).map(str::trim);
    let is_wanted = |line: &&str| {
        let is_new = text::words(line).last().is_some_and(|name| !text::has_word(code, name));
        let is_alias =
            line.starts_with("typedef ") && line.ends_with(';') && !line.contains("struct") && is_new;
        is_alias
            || line.starts_with("using namespace ")
            || (line.starts_with("#include") && line.contains('<'))
    };
    driver.filter(is_wanted).flat_map(|line| [line, "\n"]).collect()
}

/// C takes `struct Node` for a new type where it has not been declared, and says nothing.
fn knows_structures(plan: &Plan, expected: &Head, code: &str) -> bool {
    let own_headers = plan.staged.files_of(&[Role::Own, Role::Provided]).map(|(_, file)| file.text());
    let tags = expected.shape.windows(2).filter(|pair| pair[0] == "struct").map(|pair| pair[1].as_str());
    let texts: Vec<&str> = own_headers.chain([code]).collect();
    tags.into_iter().all(|tag| texts.iter().any(|text| text.contains(&format!("struct {tag}"))))
}

fn commas(head: &Head) -> usize {
    head.shape.iter().filter(|token| *token == ",").count()
}

//! `judge doctor`.

use colored::Colorize;

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::Result;
use crate::base::{parallel, paths, units};
use crate::message::{Message, ToArgument, msg};
use crate::os;
use crate::report::terminal::{self, Align, Table};
use crate::results::{Code, Finding, Severity};
use crate::sandbox::Proof;
use crate::toolchain::Language;

/// Show the toolchains, and prove that each guard of the sandbox holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge doctor
  judge doctor --sandbox off      what programs could do without the sandbox

Exits with 1 if a guard fails or an installed language does not work.")]
pub struct Args {}

/// A row of one of the tables, and the same fact for scripts.
struct Fact {
    name: String,
    state: String,
    finding: Finding,
}

pub fn execute(Args {}: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let engine = &session.engine;
    let progress = Progress::start(&msg!(progress_trying).worded(), options);
    let languages: Vec<_> =
        engine.languages().all().iter().filter(|language| language.is_for_submissions()).collect();
    progress.add_work(languages.len() + 1);
    let languages = parallel::map(&languages, engine.settings.jobs, |language| {
        let fact = try_language(&session, language);
        progress.advance(1);
        fact
    });
    let guards: Vec<Fact> =
        engine.sandbox.prove_guards()?.into_iter().map(|(what, proof)| guard(what, proof)).collect();
    drop(progress);

    let mut report = session.report("doctor");
    report.findings.retain(|finding| finding.code != Code::NoSandbox);
    report.findings.extend(languages.iter().chain(&guards).map(|fact| fact.finding.clone()));
    if engine.settings.sandbox && !engine.sandbox.confines() {
        report.findings.push(Finding::error(Code::NoSandbox, msg!(doctor_no_landlock)));
    }
    let temporary = std::env::temp_dir();
    if engine.sandbox.confines() && !os::machine::keeps_rules(&temporary) {
        report
            .findings
            .push(Finding::warning(Code::TemporaryFolder, msg!(doctor_unknown_file_system)).path(&temporary));
    }
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        let head = machine_facts(&session);
        let mut troubles = report.clone();
        troubles
            .findings
            .retain(|finding| finding.severity != Severity::Note && finding.code != Code::GuardFails);
        let troubles = output::findings(&troubles, options);
        let gap = if troubles.is_empty() { "" } else { "\n" };
        format!(
            "{head}\n{}\n{}{gap}{troubles}",
            table(msg!(doctor_heading_language), &languages),
            table(msg!(doctor_heading_attempt), &guards)
        )
    })
}

fn machine_facts(session: &Session) -> String {
    let engine = &session.engine;
    let about = msg!(
        doctor_machine_facts,
        cpu = engine.machine().cpu,
        jobs = engine.settings.jobs,
        memory = units::size(os::machine::available_memory())
    );
    let sandbox = if engine.sandbox.confines() {
        msg!(doctor_sandbox_on, abi = crate::sandbox::landlock_abi())
    } else {
        msg!(doctor_sandbox_off)
    };
    let facts = [
        (msg!(doctor_machine), about.worded()),
        (msg!(doctor_cache), paths::shown(engine.cache.dir())),
        (msg!(doctor_sandbox), sandbox.worded()),
    ];
    facts.iter().map(|(name, text)| terminal::paragraph(0, terminal::label(name).bold(), text)).collect()
}

fn try_language(session: &Session, language: &std::sync::Arc<Language>) -> Fact {
    let toolchain = &session.engine.toolchain;
    let name = language.name.clone();
    let (state, finding) = match toolchain.version(language) {
        Err(error) => {
            (msg!(doctor_not_installed).worded(), Finding::warning(Code::LanguageMissing, error.with_place()))
        }
        Ok(found) => match (toolchain.prove(language), found.unwrap_or_default()) {
            (Err(error), _) => {
                (msg!(doctor_broken).worded(), Finding::error(Code::LanguageBroken, error.with_place()))
            }
            (Ok(()), (version, path)) => {
                let finding = Finding::new(
                    Severity::Note,
                    Code::LanguageWorks,
                    msg!(doctor_language_works, name, version),
                )
                .path(path.as_ref());
                (if session.options.detail() == terminal::Detail::Verbose { path } else { version }, finding)
            }
        },
    };
    Fact { name, state, finding }
}

fn guard(what: impl ToArgument, proof: Proof) -> Fact {
    let (state, severity, code) = match proof {
        Proof::Stopped => (msg!(doctor_guard_holds), Severity::Note, Code::GuardHolds),
        Proof::NotStopped => (msg!(doctor_guard_fails), Severity::Error, Code::GuardFails),
        Proof::Untestable => (msg!(doctor_guard_untested), Severity::Note, Code::GuardUntested),
    };
    Fact {
        name: msg!(doctor_attempt, what).worded(),
        state: state.worded(),
        finding: Finding::new(severity, code, msg!(doctor_guard, what, state)),
    }
}

fn table(heading: Message, facts: &[Fact]) -> String {
    let mut table = Table::new(2, &[(Some(heading), Align::Left), (None, Align::Left)]);
    for Fact { name, state, finding } in facts {
        let state = match finding.severity {
            Severity::Error => state.red(),
            Severity::Warning => state.yellow(),
            Severity::Note => state.green(),
        };
        table.row(vec![name.as_str().into(), state.into()]);
    }
    table.render()
}

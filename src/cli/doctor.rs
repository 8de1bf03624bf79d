//! `judge doctor`.

use colored::Colorize;

use super::options::Options;
use super::progress::Progress;
use super::session::Session;
use super::{Exit, output};
use crate::base::error::Result;
use crate::base::{files, parallel, units};
use crate::report::terminal::{self, Align, Table};
use crate::results::{Code, Finding, Severity};
use crate::sandbox::{Proof, host};
use crate::toolchain::Language;

/// Show the toolchains, and prove that each guard of the sandbox holds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  judge doctor
  judge doctor --sandbox off      what programs could do without the sandbox

Exits with 1 if a guard fails or an installed language does not work.")]
pub struct Args {}

const NO_LANDLOCK: &str = "this kernel has no Landlock. It needs Linux 5.13 or later, with `landlock` in the boot \
    parameter `lsm=`; in Docker, version 23 or later. gVisor and the kernels of some container tools, such as Podman \
    Desktop and Apple's `container`, lack it whatever their version: there, use another runtime or a virtual machine. \
    Until then, `--sandbox off` runs programs under limits only";
const UNKNOWN_FILE_SYSTEM: &str = "on this file system the sandbox may refuse programs their own files, as on a \
    Windows drive in WSL2 or a folder that Docker Desktop shares; if a language does not work, point TMPDIR at a \
    local disk, and install the language on one";

/// A row of one of the tables, and the same fact for scripts.
struct Fact {
    name: String,
    state: String,
    finding: Finding,
}

pub fn execute(Args {}: Args, options: &Options) -> Result<Exit> {
    let session = Session::open(options)?;
    let engine = &session.engine;
    let progress = Progress::start("trying", options);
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
        report.findings.push(Finding::error(Code::NoSandbox, NO_LANDLOCK));
    }
    let temporary = std::env::temp_dir();
    if engine.sandbox.confines() && !host::keeps_rules(&temporary) {
        report.findings.push(Finding::warning(Code::TemporaryFolder, UNKNOWN_FILE_SYSTEM).path(&temporary));
    }
    session.finish(&report, report.count(Severity::Error) == 0, |report| {
        let machine = engine.machine();
        let about = format!(
            "{}, {}, {} of memory free",
            machine.cpu,
            crate::base::text::count(engine.settings.jobs, "job"),
            units::size(host::available_memory())
        );
        let sandbox = if engine.sandbox.confines() {
            format!("on (Landlock ABI {}, seccomp)", host::landlock_abi())
        } else {
            "off".to_owned()
        };
        let facts =
            [("machine:", about), ("cache:", files::shown(engine.cache.dir())), ("sandbox:", sandbox)];
        let head: String =
            facts.iter().map(|(label, text)| terminal::paragraph(0, label.bold(), text)).collect();
        let mut troubles = report.clone();
        troubles
            .findings
            .retain(|finding| finding.severity != Severity::Note && finding.code != Code::GuardFails);
        let troubles = output::findings(&troubles, options);
        let gap = if troubles.is_empty() { "" } else { "\n" };
        format!(
            "{head}\n{}\n{}{gap}{troubles}",
            table("language", &languages),
            table("a program that tries", &guards)
        )
    })
}

fn try_language(session: &Session, language: &std::sync::Arc<Language>) -> Fact {
    let toolchain = &session.engine.toolchain;
    let name = language.name.clone();
    let (state, finding) = match toolchain.version(language) {
        Err(error) => {
            ("not installed".to_owned(), Finding::warning(Code::LanguageMissing, error.to_string()))
        }
        Ok(found) => match (toolchain.prove(language), found.unwrap_or_default()) {
            (Err(error), _) => {
                ("does not work".to_owned(), Finding::error(Code::LanguageBroken, error.to_string()))
            }
            (Ok(()), (version, path)) => {
                let finding = Finding::new(Severity::Note, Code::LanguageWorks, format!("{name}: {version}"))
                    .path(path.as_ref());
                (if session.options.detail() == terminal::Detail::Verbose { path } else { version }, finding)
            }
        },
    };
    Fact { name, state, finding }
}

fn guard(what: &str, proof: Proof) -> Fact {
    let (state, severity, code) = match proof {
        Proof::Stopped => ("is stopped", Severity::Note, Code::GuardHolds),
        Proof::NotStopped => ("is NOT stopped", Severity::Error, Code::GuardFails),
        Proof::Untestable => ("fails here even without the sandbox", Severity::Note, Code::GuardUntested),
    };
    Fact {
        name: what.to_owned(),
        state: state.to_owned(),
        finding: Finding::new(severity, code, format!("{what} {state}")),
    }
}

fn table(heading: &str, facts: &[Fact]) -> String {
    let mut table = Table::new(2, &[(heading, Align::Left), ("", Align::Left)]);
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

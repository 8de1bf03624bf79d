//! Publishing the report of a class: the table, and the files under `--out`. It needs the report
//! alone, so a merged one gives all that a single run would.

use std::path::PathBuf;

use clap::ValueEnum;

use super::options::Options;
use super::{Exit, output};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::class::{self, Fill, Output};
use crate::message::Locale;
use crate::report::gradebook;
use crate::report::pages::{self, Pages};
use crate::report::terminal::{self, Detail};
use crate::results::{Class, Report, Severity};

#[derive(clap::Args, Default)]
#[group(id = "publishing")]
pub struct Args {
    /// Write the marks into a copy of this sheet, such as a Canvas or Moodle export; needs --out
    #[arg(long, value_name = "SHEET")]
    pub fill: Option<PathBuf>,
    /// The heading of the column that --fill fills or adds
    #[arg(long, value_name = "HEADING", requires = "fill")]
    fill_column: Option<String>,
    /// List whose marks moved since this report, and why
    #[arg(long, value_name = "OLD.json")]
    compare: Option<PathBuf>,
    /// The tests that feedback pages show in full
    #[arg(long, value_enum, value_name = "TESTS", default_value_t = Reveal::Samples)]
    reveal: Reveal,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Reveal {
    #[default]
    Samples,
    All,
}

pub struct Publisher<'a> {
    args: &'a Args,
    options: &'a Options,
    earlier: Option<Report>,
    fill: Option<Fill>,
    output: Option<Output>,
}

impl<'a> Publisher<'a> {
    /// Opens all that publishing needs, so that a mistake shows before the long work and not after.
    pub fn open(args: &'a Args, options: &'a Options, problems: Vec<String>) -> Result<Self> {
        if args.fill.is_some() && options.out.is_none() {
            return Err(Error::new("--fill writes a copy of the sheet").advice("say where with --out DIR"));
        }
        Ok(Self {
            args,
            options,
            earlier: args.compare.as_deref().map(class::read_report).transpose()?,
            fill: args
                .fill
                .as_deref()
                .map(|path| Fill::read(path, args.fill_column.clone(), options.encoding))
                .transpose()?,
            output: options.out.as_deref().map(|dir| Output::open(dir, problems)).transpose()?,
        })
    }

    pub fn check(&self, class: &Class) -> Result<()> {
        self.fill.as_ref().map_or(Ok(()), |fill| fill.check(class))
    }

    pub fn publish(mut self, mut report: Report) -> Result<Exit> {
        let changes = self.earlier.take().map(|earlier| class::compare(&earlier, &report));
        if let Some(class) = &mut report.class {
            class.add_up(&report.results);
            class.changes = changes;
        }
        if matches!(self.args.reveal, Reveal::Samples) {
            report.findings.extend(pages::unseen_failures(&report.results));
        }
        if let Some(output) = self.output.take() {
            if let (Some(fill), Some(class)) = (&self.fill, &report.class) {
                let filled = fill.apply(class, &report.results)?;
                output.add(&filled.name, &filled.bytes)?;
                report.findings.extend(filled.findings);
            }
            std::thread::scope(|scope| {
                let json = scope.spawn(|| {
                    output.add_with("report.json", |out| Ok(serde_json::to_writer(out, &report.to_save())?))
                });
                self.write(&report, &output)?;
                json.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })?;
            report.findings.extend(output.commit()?);
        }
        let exit = show(&report, self.options)?;
        if let Some(dir) = self.options.out.as_ref().filter(|_| self.options.detail() > Detail::Quiet) {
            output::to_stderr(&format!(
                "The results are in {}; open report.html there.\n",
                paths::shown(dir)
            ));
        }
        Ok(exit)
    }

    fn write(&self, report: &Report, output: &Output) -> Result<()> {
        let Some(class) = &report.class else { return Ok(()) };
        output.add("grades.csv", &gradebook::as_csv(class, &report.results))?;
        output.add("grades.xlsx", &gradebook::as_xlsx(class, &report.results)?)?;
        let reveal = match self.args.reveal {
            Reveal::Samples => pages::Reveal::Samples,
            Reveal::All => pages::Reveal::All,
        };
        let (pages, threads) = (Pages::new(report, class, Locale::chosen())?, self.options.settings().jobs);
        output.add_with("report.html", |out| pages.write_report(out, threads))?;
        pages.write_feedback(reveal, threads, |name, page| output.add(name, page))
    }
}

/// Prints the report. All is well if nothing is left for a person to decide, whatever the marks.
pub fn show(report: &Report, options: &Options) -> Result<Exit> {
    output::show(report, options, |report| terminal::class(report, options.detail()))?;
    Ok(Exit::of(report, report.count(Severity::Error) == 0))
}

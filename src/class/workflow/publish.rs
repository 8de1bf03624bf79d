//! Publishing the report of a class: the totals, and the files in the results folder. It needs the
//! report alone, so a merged one gives all that a single run would.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::class::changes;
use crate::class::fill::Fill;
use crate::class::marking;
use crate::class::output::Output;
use crate::class::similarity;
use crate::engine::Cancel;
use crate::message::{Locale, msg};
use crate::report::gradebook;
use crate::report::pages::{self, Pages, Reveal};
use crate::results::{Class, Report};
use crate::session::{Listener, Settings, Stage};

/// What to publish beside the usual files.
#[derive(Default)]
pub struct Publishing {
    /// A sheet, a copy of which gets the marks.
    pub fill: Option<PathBuf>,
    pub fill_column: Option<String>,
    /// An earlier report, to list whose marks moved since.
    pub compare: Option<PathBuf>,
    pub reveal: Reveal,
}

pub struct Publisher {
    earlier: Option<Report>,
    fill: Option<Fill>,
    output: Option<Output>,
    reveal: Reveal,
    threads: usize,
}

impl Publisher {
    /// Opens all that publishing needs, so that a mistake shows before the long work and not after.
    pub fn open(publishing: &Publishing, settings: &Settings, problems: Vec<String>) -> Result<Self> {
        let Publishing { fill, fill_column, compare, reveal } = publishing;
        if fill.is_some() && settings.out.is_none() {
            return Err(Error::new(msg!(publish_fill_needs_out)));
        }
        let read_sheet = |path| Fill::read(path, fill_column.clone(), settings.encoding);
        Ok(Self {
            earlier: compare.as_deref().map(changes::read_report).transpose()?,
            fill: fill.as_deref().map(read_sheet).transpose()?,
            output: settings.out.as_deref().map(|dir| Output::open(dir, problems)).transpose()?,
            reveal: *reveal,
            threads: settings.engine.jobs,
        })
    }

    pub fn check(&self, class: &Class) -> Result<()> {
        self.fill.as_ref().map_or(Ok(()), |fill| fill.check(class))
    }

    /// Gives the report as it was published. If it is cancelled, the earlier results stay as they are.
    pub fn publish(mut self, mut report: Report, listener: &Listener, cancel: &Cancel) -> Result<Report> {
        self.complete(&mut report);
        let (Some(output), Some(class)) = (self.output.take(), &report.class) else { return Ok(report) };

        let stage = listener.stage(msg!(progress_publishing));
        stage.plan(class.students.len());
        if let Some(fill) = &self.fill {
            let filled = fill.apply(class, &report.results)?;
            output.add(&filled.name, &filled.bytes)?;
            report.findings.extend(filled.findings);
        }
        std::thread::scope(|scope| {
            let write_json =
                |out: &mut dyn std::io::Write| Ok(serde_json::to_writer(out, &report.to_save())?);
            let output = &output;
            let json = scope.spawn(move || output.add_with("report.json", write_json));
            self.write_sheets_and_pages(&report, class, output, &stage, cancel)?;
            json.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;

        cancel.check()?;
        report.findings.extend(output.commit()?);
        Ok(report)
    }

    /// Adds what follows from the results of the whole class.
    fn complete(&mut self, report: &mut Report) {
        let changes = self.earlier.take().map(|earlier| changes::compare(&earlier, report));
        if let Some(class) = &mut report.class {
            class.add_up(&report.results);
            class.changes = changes;
            report.findings.extend(marking::missing_points(class, &report.results));
        }
        if report.pairs.is_none() {
            similarity::add_to_grading(report, self.threads);
        }
        if self.reveal == Reveal::Samples {
            report.findings.extend(pages::unseen_failures(&report.results));
        }
    }

    fn write_sheets_and_pages(
        &self,
        report: &Report,
        class: &Class,
        output: &Output,
        stage: &Stage,
        cancel: &Cancel,
    ) -> Result<()> {
        output.add("grades.csv", &gradebook::as_csv(class, &report.results))?;
        output.add("grades.xlsx", &gradebook::as_xlsx(class, &report.results)?)?;

        let pages = Pages::new(report, class, Locale::chosen())?;
        output.add_with("report.html", |out| pages.write_report(out, self.threads))?;
        pages.write_feedback(self.reveal, self.threads, |name, page| {
            cancel.check()?;
            stage.advance(1);
            output.add(name, page)
        })
    }
}

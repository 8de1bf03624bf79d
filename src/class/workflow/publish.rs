//! Publishing the report of a class: the totals, and the files in the results folder. It needs the
//! report alone, so a merged one gives all that a single run would.

use std::path::PathBuf;

use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::cache::Derived;
use crate::class::changes;
use crate::class::fill::{Fill, FillRequest, Gradebook};
use crate::class::marking;
use crate::class::output::Output;
use crate::class::returning::ReturnTo;
use crate::class::similarity;
use crate::engine::Cancel;
use crate::message::{Locale, msg};
use crate::report::pages::{self, Pages, Reveal};
use crate::report::{gradebook, plain};
use crate::results::{Class, Report, Row};
use crate::session::{Listener, Settings, Stage};

/// What to publish beside the usual files.
#[derive(Default)]
pub struct Publishing {
    /// A sheet, a copy of which gets the marks.
    pub fill: Option<PathBuf>,
    pub fill_column: Option<String>,
    pub fill_out_of: Option<f64>,
    /// The platform for which the feedback is packed.
    pub return_to: Option<ReturnTo>,
    /// An earlier report, to list whose marks moved since.
    pub compare: Option<PathBuf>,
    pub reveal: Reveal,
}

pub struct Publisher {
    earlier: Option<Report>,
    fill: Option<Fill>,
    return_to: Option<ReturnTo>,
    output: Option<Output>,
    reveal: Reveal,
    threads: usize,
    derived: Derived,
}

impl Publisher {
    /// Opens all that publishing needs, so that a mistake shows before the long work and not after.
    pub fn open(
        publishing: &Publishing,
        settings: &Settings,
        problems: Vec<String>,
        derived: Derived,
    ) -> Result<Self> {
        let Publishing { fill, fill_column, fill_out_of, return_to, compare, reveal } = publishing;
        if fill.is_some() && settings.out.is_none() {
            return Err(Error::new(msg!(publish_fill_needs_out)));
        }
        if return_to.is_some() && settings.out.is_none() {
            return Err(Error::new(msg!(return_needs_out)));
        }
        let read_sheet = |sheet| {
            Fill::read(
                &FillRequest { sheet, column: fill_column.clone(), out_of: *fill_out_of },
                settings.encoding,
            )
        };
        Ok(Self {
            earlier: compare.as_deref().map(changes::read_report).transpose()?,
            fill: fill.clone().map(read_sheet).transpose()?,
            return_to: *return_to,
            output: settings.out.as_deref().map(|dir| Output::open(dir, problems)).transpose()?,
            reveal: *reveal,
            threads: settings.engine.jobs,
            derived,
        })
    }

    pub fn check(&self, class: &Class) -> Result<()> {
        self.return_to.map_or(Ok(()), |platform| platform.check(class))?;
        self.fill.as_ref().map_or(Ok(()), |fill| fill.check(class))
    }

    /// Gives the report as it was published. If it is cancelled, the earlier results stay as they are.
    pub fn publish(mut self, mut report: Report, listener: &Listener, cancel: &Cancel) -> Result<Report> {
        self.complete(&mut report);
        self.add_pairs(&mut report);
        let (Some(output), Some(class)) = (self.output.take(), &report.class) else { return Ok(report) };

        let stage = listener.stage(msg!(progress_publishing));
        stage.plan(class.students.len());
        if let Some(fill) = &self.fill {
            let filled =
                fill.apply(&Gradebook::of_class(class, &report.results, |row| self.comment(class, row)))?;
            output.add(&filled.name, &filled.bytes)?;
            report.findings.extend(filled.findings);
        }
        if let Some(platform) = self.return_to {
            let pages = self.pages(&report, class)?;
            let returned = platform.pack(class, &report.results, &pages, self.reveal, self.threads)?;
            drop(pages);
            output.add(&returned.name, &returned.bytes)?;
            report.findings.extend(returned.findings);
        }
        let write_json = |out: &mut dyn std::io::Write| Ok(serde_json::to_writer(out, &report.to_save())?);
        let (data, pages) = parallel::join(
            || {
                write_gradebooks(&report, class, &output)
                    .and_then(|()| output.add_with("report.json", write_json))
            },
            || self.write_pages(&self.pages(&report, class)?, &output, &stage, cancel),
        );
        pages.and(data)?;

        cancel.check()?;
        report.findings.extend(output.commit()?);
        Ok(report)
    }

    /// Compares the programs, unless that has been done.
    pub fn add_pairs(&self, report: &mut Report) {
        if report.pairs.is_none()
            && let Some((comparisons, pairs)) = similarity::of_grading(report, self.threads, &self.derived)
        {
            (report.comparisons, report.pairs) = (comparisons, Some(pairs));
        }
    }

    /// For Moodle's worksheet. Unless feedback is to be returned, only a comment is a reason to write one.
    fn comment(&self, class: &Class, row: &Row) -> Vec<String> {
        let has_comments = row.results.iter().flatten().any(|result| !result.comments().is_empty());
        if has_comments || self.return_to.is_some() { plain::summary(class, row) } else { Vec::new() }
    }

    /// Adds what follows from the results of the whole class.
    fn complete(&mut self, report: &mut Report) {
        let changes = self.earlier.take().map(|earlier| changes::compare(&earlier, report));
        if let Some(class) = &mut report.class {
            class.add_up(&report.results);
            class.changes = changes;
            report.findings.extend(marking::missing_points(class, &report.results));
        }
        if self.reveal == Reveal::Samples {
            report.findings.extend(pages::unseen_failures(&report.results));
        }
    }

    fn pages<'a>(&self, report: &'a Report, class: &'a Class) -> Result<Pages<'a>> {
        Pages::new(report, class, Locale::chosen(), self.derived.clone())
    }

    fn write_pages(&self, pages: &Pages, output: &Output, stage: &Stage, cancel: &Cancel) -> Result<()> {
        output.add_with("report.html", |out| pages.write_report(out, self.threads))?;
        pages.write_feedback(self.reveal, self.threads, |name, page| {
            cancel.check()?;
            stage.advance(1);
            output.add(name, page)
        })
    }
}

fn write_gradebooks(report: &Report, class: &Class, output: &Output) -> Result<()> {
    output.add("grades.csv", &gradebook::as_csv(class, &report.results))?;
    output.add("grades.xlsx", &gradebook::as_xlsx(class, &report.results)?)
}

use std::collections::HashSet;
use std::io::{self, Write};

use minijinja::value::{Kwargs, Serde};
use minijinja::{Environment, Value, context};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use super::detail::{Audience, Detail, Reveal, ShownAdjustment, ShownMark};
use super::overview::Overview;
use crate::base::error::{Error, Result};
use crate::base::{parallel, units};
use crate::message::{Locale, Message, ToArgument, msg};
use crate::results::{Class, Report, Row, Verdict};

const TEMPLATES: [(&str, &str); 6] = [
    ("report.html", include_str!("templates/report.html")),
    ("feedback.html", include_str!("templates/feedback.html")),
    ("detail.html", include_str!("templates/detail.html")),
    ("common.css", include_str!("templates/common.css")),
    ("report.css", include_str!("templates/report.css")),
    ("report.js", include_str!("templates/report.js")),
];

/// How many students' details are held in memory at once.
const BATCH: usize = 32;

pub struct Pages<'a> {
    report: &'a Report,
    class: &'a Class,
    rows: Vec<Row<'a>>,
    /// Each student's page, below the results folder.
    files: Vec<String>,
    templates: Environment<'static>,
}

impl<'a> Pages<'a> {
    pub fn new(report: &'a Report, class: &'a Class, locale: Locale) -> Result<Self> {
        let mut templates = Environment::new();
        templates.set_syntax(
            minijinja::syntax::SyntaxConfig::builder()
                .trim_blocks(true)
                .lstrip_blocks(true)
                .build()
                .map_err(failed)?,
        );
        templates.set_auto_escape_callback(|_| minijinja::AutoEscape::Html);
        templates.add_global("language_tag", locale.tag());
        templates.add_function("t", words);
        templates.add_filter("meaning", verdict_meaning);
        TEMPLATES
            .into_iter()
            .try_for_each(|(name, text)| templates.add_template(name, text))
            .map_err(failed)?;
        Ok(Self { report, class, rows: class.rows(&report.results), files: file_names(class), templates })
    }

    /// The details follow the page as inert text, so that a browser parses only the one that is opened.
    pub fn write_report(&self, out: &mut dyn Write, threads: usize) -> io::Result<()> {
        let overview = Overview::new(self.report, self.class, &self.rows, &self.files);
        out.write_all(self.render("report.html", Serde(overview)).map_err(io::Error::other)?.as_bytes())?;
        let details = |&student: &usize| {
            let mut html = String::new();
            for (at, result) in self.rows[student].results.iter().enumerate() {
                let Some(result) = result else { continue };
                let detail = Detail::new(result, &self.class.problems[at], Audience::Teacher);
                let page = self.render("detail.html", context! { d => Serde(detail) })?;
                html += &format!("\n<script type=\"text/html\" id=\"d{student}-{at}\">{page}</script>");
            }
            Result::<String>::Ok(html)
        };
        for batch in (0..self.rows.len()).collect::<Vec<_>>().chunks(BATCH) {
            for html in parallel::map(batch, threads, details) {
                out.write_all(html.map_err(io::Error::other)?.as_bytes())?;
            }
        }
        out.write_all(b"\n</body>\n</html>\n")
    }

    /// Hands each student's page to `save`, with its name.
    pub fn write_feedback(
        &self,
        reveal: Reveal,
        threads: usize,
        save: impl Fn(&str, &[u8]) -> Result<()> + Sync,
    ) -> Result<()> {
        let page = |(row, file): &(&Row, &String)| {
            let results = row.results.iter().zip(&self.class.problems);
            let details: Vec<Detail> = results
                .filter_map(|(result, problem)| {
                    Some(Detail::new((*result)?, problem, Audience::Student(reveal)))
                })
                .collect();
            let adjustments: Vec<ShownAdjustment> =
                row.student.adjustments.iter().map(ShownAdjustment::new).collect();
            let context = context! {
                title => self.class.title.as_str(),
                student => row.student.label(),
                total => Serde(ShownMark::new(row.total())),
                out_of => units::points(self.class.max_score()),
                adjustments => Serde(adjustments),
                details => Serde(details),
            };
            save(file, self.render("feedback.html", context)?.as_bytes())
        };
        parallel::map(&self.rows.iter().zip(&self.files).collect::<Vec<_>>(), threads, page)
            .into_iter()
            .collect()
    }

    fn render(&self, template: &str, context: impl Into<Value>) -> Result<String> {
        self.templates.get_template(template).and_then(|template| template.render(context)).map_err(failed)
    }
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::judge(msg!(report_page_failed, cause = error.to_string()))
}

/// `t("page_due", time=due)`: an entry of the catalogue, worded so that it is fit for any page.
fn words(id: &str, given: Kwargs) -> Result<String, minijinja::Error> {
    let argument =
        |name: &str| Ok((name.to_owned().into(), given.get::<Value>(name)?.to_string().to_argument()));
    let arguments = given.args().map(argument).collect::<Result<_, minijinja::Error>>()?;
    Ok(Message::looked_up(id.to_owned().into(), arguments).worded_for_student())
}

fn verdict_meaning(code: &str) -> String {
    Verdict::deserialize(StrDeserializer::<value::Error>::new(code))
        .map_or_else(|_| String::new(), |verdict| verdict.meaning().worded())
}

/// Names that are safe on any system, and that differ even where letter case does not count.
fn file_names(class: &Class) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |id: &str| {
        let safe = id.chars().take(60).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' });
        let safe: String = safe.collect();
        let numbered = (2..).map(|number| format!("{safe}~{number}"));
        let free = [safe.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.to_lowercase()));
        format!("feedback/{}.html", free.unwrap_or_default())
    };
    class.students.iter().map(|student| student.id.as_str()).map(name).collect()
}

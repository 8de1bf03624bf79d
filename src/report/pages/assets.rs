//! The templates, styles and scripts that pages are made of, and what templates may call.

use minijinja::value::Kwargs;
use minijinja::{Environment, HtmlEscape, Value};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::message::{Locale, Message, ToArgument};
use crate::results::Verdict;

/// A file's name and text. The name's ending says whether it is a template, a style or a script.
pub type Asset = (&'static str, &'static str);

macro_rules! assets {
    ($folder:literal: $($name:literal),*) => { &[$(($name, include_str!(concat!($folder, "/", $name)))),*] };
}

const TEMPLATES: &[Asset] = assets!("templates":
    "report.html", "summary.html", "attention.html", "grid.html", "row.html", "charts.html", "groups.html",
    "panel.html", "feedback.html", "detail.html", "tests.html", "parts.html", "similar.html", "pairs.html", "pair.html"
);
/// Both pages have these.
pub const COMMON: &[Asset] = assets!("styles": "base.css", "detail.css", "source.css");
pub const FEEDBACK_STYLES: &[Asset] = assets!("styles": "feedback.css");
pub const REPORT_STYLES: &[Asset] = assets!("styles": "overview.css", "grid.css", "panel.css", "pairs.css");
/// In one scope, each after those that it uses.
pub const SCRIPTS: &[Asset] = assets!("scripts": "dom.js", "grid.js", "search.js", "sort.js", "keys.js", "panel.js", "links.js", "pairs.js");
/// What the page of `judge similar` has beside the common styles.
pub const SIMILAR: &[&[Asset]] =
    &[assets!("styles": "overview.css", "pairs.css"), assets!("scripts": "dom.js", "pairs.js")];

/// The texts of the assets whose names end so, as one.
pub fn joined(lists: &[&[Asset]], ending: &str) -> Value {
    let wanted = lists.iter().copied().flatten().filter(|(name, _)| name.ends_with(ending));
    Value::from_safe_string(wanted.map(|(_, text)| *text).collect())
}

pub fn environment(locale: Locale) -> Result<Environment<'static>, minijinja::Error> {
    let mut templates = Environment::new();
    let syntax = minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?;
    templates.set_syntax(syntax);
    templates.set_auto_escape_callback(|_| minijinja::AutoEscape::Html);
    templates.add_global("language_tag", locale.tag());
    templates.add_function("t", words);
    templates.add_filter("meaning", verdict_meaning);
    templates.add_filter("prose", prose);
    TEMPLATES.iter().try_for_each(|(name, text)| templates.add_template(name, text))?;
    Ok(templates)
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

/// A sentence with what stands between backticks as code. If one has no partner, it is part of something
/// quoted, and all stay as they are.
fn prose(text: &str) -> Value {
    if text.matches('`').count() % 2 == 1 {
        return text.into();
    }
    let piece = |(at, piece): (usize, &str)| match at % 2 {
        0 => HtmlEscape(piece).to_string(),
        _ => format!("<code>{}</code>", HtmlEscape(piece)),
    };
    Value::from_safe_string(text.split('`').enumerate().map(piece).collect())
}

//! What the page may ask, and the answers. They are HTML that the templates have escaped.

use serde::Deserialize;
use serde_json::{Value, json};

use super::server::{Call, Reply};
use super::state::{Shared, State};
use super::view::View;
use super::{doubts, editor, progress};
use crate::base::error::{Error, Result};
use crate::class::Edit;
use crate::message::msg;

#[derive(Deserialize)]
struct Request {
    /// The page's [`State::layout`], by which it means students' places.
    layout: String,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    /// What has changed after this revision.
    News {
        since: u64,
    },
    Edit {
        since: u64,
        edit: Edit,
    },
    #[serde(untagged)]
    Part(Part),
}

/// Of the page.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Part {
    Work {
        row: usize,
        problem: usize,
    },
    Group {
        rows: Vec<usize>,
        problem: usize,
    },
    /// The doubt with this key, or else the one that now stands in this position.
    Doubt {
        key: String,
        position: usize,
    },
    Left,
    Sections,
}

pub fn answer(shared: &Shared, call: Call) -> Reply {
    let reply = match call {
        Call::Get("") => page(&shared.current_state()).map(Reply::Html),
        Call::Get(name) => feedback(shared, name),
        Call::Post(body) => match serde_json::from_slice(body) {
            Ok(request) => respond(shared, request).map(|value| Reply::Json(value.to_string())),
            Err(error) => Ok(Reply::Refusal(400, error.to_string())),
        },
    };
    reply.unwrap_or_else(|error| Reply::Refusal(500, error.to_string()))
}

fn page(state: &State) -> Result<String> {
    let view = View::new(state)?;
    view.pages.outline(
        minijinja::context! {
            layout => state.layout(),
            revision => state.revision,
            bar => minijinja::Value::from_safe_string(progress::bar(&view)?),
        },
        state.threads,
    )
}

fn feedback(shared: &Shared, name: &str) -> Result<Reply> {
    let reveal = (shared.request)()?.publishing.reveal;
    let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
    let page = View::new(&shared.current_state())?.pages.feedback_named(&name, reveal).transpose()?;
    Ok(page.map_or(Reply::Refusal(404, String::new()), Reply::Html))
}

fn respond(shared: &Shared, Request { layout, question }: Request) -> Result<Value> {
    let mut state = shared.current_state();
    match question {
        Question::News { since } => news(&state, &layout, since),
        // An edit names its students by their ids, so it holds whatever the layout.
        Question::Edit { since, edit } => {
            let outcome = state.edit(&edit);
            shared.wake.notify_all();
            let mut news = news(&state, &layout, since)?;
            match outcome {
                Ok(undo) => news["undo"] = json!(undo),
                Err(error) => news["refusal"] = json!(error.to_string()),
            }
            Ok(news)
        }
        Question::Part(_) if layout != state.layout() => Ok(json!({ "reload": true })),
        Question::Part(part) => show(&View::new(&state)?, part),
    }
}

fn news(state: &State, layout: &str, since: u64) -> Result<Value> {
    if layout != state.layout() {
        return Ok(json!({ "reload": true }));
    }
    let mut news = json!({ "revision": state.revision, "busy": state.regrade.is_due() });
    if since != state.revision {
        let view = View::new(state)?;
        let has_changed =
            |&at: &usize| state.rows_changed.get(&view.rows[at].student.id).is_some_and(|&own| own > since);
        let row = |at: usize| Ok(json!({ "at": at, "row": view.pages.row(at)? }));
        news["rows"] = (0..view.rows.len()).filter(has_changed).map(row).collect::<Result<_>>()?;
        news["bar"] = progress::bar(&view)?.into();
    }
    Ok(news)
}

fn show(view: &View, part: Part) -> Result<Value> {
    let require = |rows: &[usize], problem: usize| {
        let is_known = rows.iter().all(|&row| view.result(row, problem).is_some());
        if is_known && !rows.is_empty() { Ok(()) } else { Err(Error::new(msg!(edit_changed_meanwhile))) }
    };
    Ok(match part {
        Part::Work { row, problem } => {
            require(&[row], problem)?;
            json!({ "html": view.pages.detail(row, problem)?, "editor": editor::for_work(view, row, problem)? })
        }
        Part::Group { rows, problem } => {
            require(&rows, problem)?;
            json!({ "html": editor::for_group(view, &rows, problem)? })
        }
        Part::Doubt { key, position } => match doubts::show(view, &key, position)? {
            Some(html) => json!({ "html": html }),
            None => json!({ "html": progress::left(view)? }),
        },
        Part::Left => json!({ "html": progress::left(view)? }),
        Part::Sections => json!({ "sections": view.pages.sections()? }),
    })
}

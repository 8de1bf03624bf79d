//! `judge review`: its server, the files that it saves, and its page in a browser.

mod files;
mod page;
mod pairs;
mod promises;
mod requests;
mod results;
mod server;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::class::support::{HALF, MAX, SUM, course};
use crate::support::{Background, Folder, eventually};

const GRADE: &str = "grade in --assignment hw3 --roster class.csv --late-penalty 20% --out out";
const UNTITLED: &str = "3 Cy/Untitled1.py";

/// Ann is late. Bo and Di fail `sum` alike. Cy's `sum` has a name that fits no problem.
fn class() -> Folder {
    let folder = course();
    folder.write("class.csv", "id,name\n1,Ann\n2,Bo\n3,Cy\n4,Di\n");
    for (student, sum) in
        [("1 Ann late", SUM), ("2 Bo", HALF), ("4 Di", &format!("{HALF}# <b>di</b></script>\n"))]
    {
        folder.write(format!("in/{student}/sum.py"), sum).write(format!("in/{student}/max.py"), MAX);
    }
    folder.write(format!("in/{UNTITLED}"), SUM).write("in/3 Cy/max.py", MAX);
    folder
}

fn graded_class() -> Folder {
    let folder = class();
    folder.judge(GRADE).exits(1);
    folder
}

/// Each student's total in `out/report.json`, with `?` for none.
fn totals(folder: &Folder) -> String {
    let report: Value = serde_json::from_str(&folder.read("out/report.json")).unwrap();
    let total = |student: &Value| student["total"].as_f64().map_or("?".to_owned(), |total| total.to_string());
    report["class"]["students"].as_array().unwrap().iter().map(total).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn await_totals(folder: &Folder, wanted: &str) {
    eventually(&format!("the totals go from {} to {wanted}", totals(folder)), || totals(folder) == wanted);
}

/// A running `judge review`. Dropping it kills it.
struct Review {
    process: Background,
    address: String,
    host: String,
    /// With the token, and a slash at either end.
    path: String,
}

impl Review {
    fn start(folder: &Folder, args: &str) -> Self {
        let mut command = folder.command(&format!("review --no-open -q {args}"));
        let mut process = Background(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut address = String::new();
        BufReader::new(process.0.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let rest = address.trim().strip_prefix("http://").expect("the first line is the address");
        let (host, path) = rest.split_at(rest.find('/').unwrap());
        Self { process, address: address.trim().to_owned(), host: host.to_owned(), path: path.to_owned() }
    }

    /// `start` is the method and the path. Gives the status and the body.
    fn request(&self, start: &str, headers: &[String], body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn own(&self, method: &str, name: &str, body: &str) -> (u16, String) {
        self.request(&format!("{method} {}{name}", self.path), &[format!("Host: {}", self.host)], body)
    }

    fn page(&self) -> String {
        self.own("GET", "", "").1
    }

    fn layout(&self) -> Value {
        self.page().split("data-layout=\"").nth(1).unwrap().split('"').next().into()
    }

    #[track_caller]
    fn ask(&self, mut question: Value) -> Value {
        question["layout"] = self.layout();
        let (status, body) = self.own("POST", "api", &question.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn try_edit(&self, edit: Value) -> Value {
        self.ask(json!({ "ask": "edit", "since": 0, "edit": edit }))
    }

    /// Gives the edit that undoes it.
    #[track_caller]
    fn edit(&self, edit: Value) -> Value {
        let mut answer = self.try_edit(edit);
        assert!(answer["refusal"].is_null(), "{}", answer["refusal"]);
        answer["undo"].take()
    }

    #[track_caller]
    fn refuses(&self, edit: Value, words: &str) {
        let answer = self.try_edit(edit);
        assert!(answer["refusal"].as_str().is_some_and(|refusal| refusal.contains(words)), "{answer}");
    }

    /// The bar, once no regrade is under way.
    fn settled_bar(&self) -> String {
        let news = || self.ask(json!({ "ask": "news", "since": 0 }));
        eventually("the regrade ends", || news()["busy"] == false);
        news()["bar"].as_str().unwrap().to_owned()
    }

    /// As Ctrl-C does.
    fn stop(mut self) {
        let pid = rustix::process::Pid::from_child(&self.process.0);
        rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
        assert_eq!(self.process.0.wait().unwrap().code(), Some(130));
    }
}

fn adding(sheet: &str, row: Value) -> Value {
    json!({ "sheet": sheet, "now": [row] })
}

fn correcting(file: &str, column: &str, text: &str) -> Value {
    json!({ "sheet": "matches", "was": [{ "file": file }], "now": [{ "file": file, column: text }] })
}

fn comment(student: &str, text: &str, points: &str) -> Value {
    adding("comments", json!({ "student": student, "problem": "sum", "comment": text, "points": points }))
}

fn mark(student: &str, mark: &str) -> Value {
    adding("adjustments", json!({ "student": student, "problem": "sum", "mark": mark, "reason": "why" }))
}

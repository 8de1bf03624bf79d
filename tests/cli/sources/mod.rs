//! Which files a program is built from, under which names, and in which encoding they are read.

mod encodings;
mod names;
mod native;
mod scripts;

use serde_json::Value;

use crate::support::*;

/// A program's files, the main one first.
type Files<'a> = &'a [(&'a str, &'a str)];

/// The result of `judge run` on a program that lies in a folder of its own, and is right if it prints 3.
fn run(files: Files) -> Value {
    let folder = Folder::sum();
    for (name, text) in files {
        folder.write(format!("program/{name}"), text);
    }
    folder.report(&format!("run 'program/{}'", files[0].0))["results"][0].take()
}

/// The result of `judge grade` on the same, as one student's folder for the problem.
fn grade(files: Files) -> Value {
    let folder = Folder::new();
    folder.write("problems/sum/1.in", "1 2\n").write("problems/sum/1.ans", "3\n");
    folder.write("in/bob/sum.c", SUM_C);
    for (name, text) in files {
        folder.write(format!("in/amy/sum/{name}"), text);
    }
    folder.report("grade in --problem sum")["results"][0].take()
}

#[track_caller]
fn assert_right(tool: &str, programs: &[Files], judge: fn(Files) -> Value) {
    for files in programs.iter().filter(|_| have(tool)) {
        let result = judge(files);
        assert_eq!(result["verdict"], "AC", "{files:#?}\n{result:#}");
    }
}

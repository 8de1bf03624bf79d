//! Finding new inputs and their answers among files, folders and standard input.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, IoContext, Result};
use crate::base::{files, scratch, text};

pub struct Candidate {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The name that it would like as a test; empty for the next number.
    pub stem: String,
    /// How messages name it.
    pub shown: String,
}

impl Candidate {
    pub fn text(stem: &str, content: impl AsRef<[u8]>) -> Result<Self> {
        let input = scratch::dir("typed")?.keep().join("input");
        files::write(&input, content)?;
        Ok(Self { input, answer: None, stem: stem.to_owned(), shown: stem.to_owned() })
    }

    /// Standard input, or a pipe such as `<(./generator)`.
    fn stream(mut stream: impl io::Read, shown: String) -> Result<Self> {
        let candidate = Self { shown, ..Self::text("", "")? };
        files::write_with(&candidate.input, |file| io::copy(&mut stream, file).map(drop))?;
        if candidate.input.metadata().is_ok_and(|file| file.len() == 0) {
            return Err(Error::new(format!("{} is empty", candidate.shown))
                .advice("name a file, or pipe an input in"));
        }
        Ok(candidate)
    }

    fn file(path: &Path) -> Result<Self> {
        files::open(path)?;
        let beside = |extension| {
            let folder =
                path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            Some(path.with_extension(extension))
                .filter(|answer| answer.is_file())
                .or_else(|| files::find(folder, &format!("{}.{extension}", files::stem(path))))
        };
        let answer = match (beside("ans"), beside("out")) {
            (Some(first), Some(_)) => {
                return Err(Error::new("this input has two answers, .ans and .out")
                    .path(first)
                    .advice("remove one"));
            }
            (ans, out) => ans.or(out),
        };
        Ok(Self { input: path.to_owned(), answer, stem: files::stem(path), shown: files::shown(path) })
    }
}

fn is_answer(path: &Path) -> bool {
    matches!(files::extension(path).as_str(), "ans" | "out")
}

/// A folder gives its `.in` files, or if it has none its `.txt` files. `-` is standard input.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Candidate>> {
    let (mut candidates, mut answers) = (Vec::new(), Vec::new());
    for path in paths {
        if path == Path::new("-") {
            candidates.push(Candidate::stream(io::stdin(), "standard input".to_owned())?);
        } else if path.is_dir() {
            let mut found = files::walk(path, files::MAX_DEPTH)?;
            found.sort_by(|a, b| text::natural_order(&files::as_text(a), &files::as_text(b)));
            let having = |extension| found.iter().filter(move |file| files::extension(file) == extension);
            let extension = ["in", "txt"].into_iter().find(|extension| having(*extension).next().is_some());
            let extension = extension.ok_or_else(|| {
                Error::new("this folder has no .in or .txt files")
                    .path(path)
                    .advice("name the inputs one by one")
            })?;
            for file in having(extension) {
                candidates.push(Candidate::file(file)?);
            }
            answers.extend(found.into_iter().filter(|file| is_answer(file)));
        } else if path.starts_with("/dev/fd")
            || path.starts_with("/proc/self/fd")
            || path == Path::new("/dev/stdin")
        {
            let pipe = std::fs::File::open(path).cannot("read it", path)?;
            candidates.push(Candidate::stream(pipe, files::shown(path))?);
        } else if is_answer(path) {
            answers.push(path.clone());
        } else {
            candidates.push(Candidate::file(path)?);
        }
    }
    let taken: Vec<_> =
        candidates.iter().filter_map(|candidate| candidate.answer.as_ref()?.canonicalize().ok()).collect();
    match answers.iter().find(|answer| !answer.canonicalize().is_ok_and(|real| taken.contains(&real))) {
        Some(orphan) => Err(Error::new("this answer belongs to none of the inputs")
            .path(orphan)
            .advice("give it its input's name, or name it with --answer")),
        None => Ok(candidates),
    }
}

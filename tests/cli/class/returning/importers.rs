//! What each platform makes of an upload, written from its source or its manual and not from ours.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

/// By the platform's number or key for a student.
pub type Received<T> = BTreeMap<String, T>;

pub fn unzipped(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = |index| {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), content)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(entry).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap()
}

/// mod/assign/feedback/file/importziplib.php: the first part of a path with a participant and a plugin decides.
pub fn moodle_files(zip: &[u8], participants: &[&str]) -> Received<String> {
    let participant = |part: &str| match part.splitn(5, '_').collect::<Vec<_>>()[..] {
        [_, id, "assignsubmission", "file", ..] if participants.contains(&id) => Some(id.to_owned()),
        _ => None,
    };
    let files = unzipped(zip).into_iter().filter(|(path, _)| !base_name(path).starts_with(['.', '~']));
    let received = |(path, content): (String, Vec<u8>)| {
        Some((path.split('/').find_map(participant)?, String::from_utf8(content).unwrap()))
    };
    files.filter_map(received).collect()
}

/// `infer_comment_context_from_filename`. `uploads` has each user with a file of their current submission.
/// A user gets our content under the name of that file.
pub fn canvas_files(zip: &[u8], uploads: &[(&str, &str, &str)]) -> Received<(String, Vec<u8>)> {
    let received = |(path, content): (String, Vec<u8>)| {
        let pieces: Vec<&str> = base_name(&path).split('_').filter(|piece| *piece != "LATE").collect();
        let mut numbers = pieces.iter().copied().filter(|piece| is_number(piece));
        let (user, file) = (numbers.next()?, numbers.next()?);
        let (.., name) = uploads.iter().find(|upload| (upload.0, upload.1) == (user, file))?;
        let is_ignored = pieces.last()?.starts_with("link") || base_name(&path).starts_with("._");
        (!is_ignored).then(|| (user.to_owned(), ((*name).to_owned(), content)))
    };
    unzipped(zip).into_iter().filter_map(received).collect()
}

/// A file goes to the attempt whose name from the download it keeps, as its folder or as its start.
pub fn brightspace_files(zip: &[u8], attempts: &[&str]) -> Received<String> {
    let received = |(path, content): (String, Vec<u8>)| {
        let keeps = |name: &&&str| {
            [format!("{name}/"), format!("{name} - ")].iter().any(|start| path.starts_with(start))
        };
        Some(((*attempts.iter().find(keeps)?).to_owned(), String::from_utf8(content).unwrap()))
    };
    unzipped(zip).into_iter().filter_map(received).collect()
}

/// The headings and the rows. Rows of unequal length fail.
fn table(text: &str, separator: u8) -> (Vec<String>, Vec<Vec<String>>) {
    let text = text.trim_start_matches('\u{feff}').as_bytes();
    let records =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(text).into_records();
    let mut rows: Vec<Vec<String>> =
        records.map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect();
    (rows.remove(0), rows)
}

fn place(headings: &[String], wanted: impl Fn(&str) -> bool) -> usize {
    headings.iter().position(|heading| wanted(heading)).unwrap_or_else(|| panic!("not among {headings:?}"))
}

/// mod/assign/feedback/offline: a grade that is empty, too large or locked is skipped, and its comment is not.
pub fn moodle_worksheet(text: &str, maximum: f64, locked: &[&str]) -> Received<(Option<f64>, String)> {
    let (headings, rows) = table(text, b',');
    let [id, grade, _, comment] = ["Identifier", "Grade", "Last modified (grade)", "Feedback comments"]
        .map(|wanted| place(&headings, |heading| heading == wanted));
    let received = |row: Vec<String>| {
        let id = &row[id]["Participant ".len()..];
        let grade =
            row[grade].parse().ok().filter(|grade| (0.0..=maximum).contains(grade) && !locked.contains(&id));
        (id.to_owned(), (grade, row[comment].clone()))
    };
    rows.into_iter().map(received).collect()
}

/// grade/import/csv: in the column that the teacher maps to an item, any word aborts the whole import.
pub fn moodle_gradebook(text: &str, mapped: &str) -> Received<f64> {
    let (headings, rows) = table(text, b',');
    let (id, grade) = (place(&headings, |own| own == "ID number"), place(&headings, |own| own == mapped));
    let graded = rows.iter().filter(|row| !["", "-"].contains(&row[grade].as_str()));
    graded.map(|row| (row[id].clone(), row[grade].parse().expect("the import is aborted"))).collect()
}

/// Rows are known by Username, and columns by the number after `|`.
pub fn blackboard(text: &str, column: &str) -> Received<f64> {
    let (headings, rows) = table(text, b'\t');
    let id = place(&headings, |own| own == "Username");
    let grade = place(&headings, |own| own.ends_with(&format!("|{column}")));
    rows.iter().filter_map(|row| Some((row[id].clone(), row[grade].parse().ok()?))).collect()
}

/// Each row ends with `#` under End-of-Line Indicator, and an item's heading has `Points Grade`.
pub fn brightspace(text: &str, item: &str) -> Received<f64> {
    let (headings, rows) = table(text, b',');
    assert_eq!(headings.last().unwrap(), "End-of-Line Indicator");
    assert!(rows.iter().all(|row| row.last().unwrap() == "#"), "{text}");
    let id = place(&headings, |own| own == "OrgDefinedId");
    let grade = place(&headings, |own| own.starts_with(&format!("{item} Points Grade")));
    let graded = rows.iter().filter(|row| !row[grade].is_empty());
    graded.map(|row| (row[id].trim_start_matches('#').to_owned(), row[grade].parse().unwrap())).collect()
}

//! Which columns of a list of students hold what, by their English or Chinese headings.

use std::collections::HashSet;

use super::sheet::{Table, heading_key};
use super::words;

/// Each list has the surest heading first.
const ID: &[&str] = &[
    "学号",
    "學號",
    "学生学号",
    "学号工号",
    "学工号",
    "学籍号",
    "考号",
    "准考证号",
    "考生号",
    "工号",
    "sisuserid",
    "studentid",
    "studentnumber",
    "studentno",
    "idnumber",
    "sid",
    "matriculationnumber",
    "matricno",
    "rollnumber",
    "rollno",
    "学生编号",
    "选手编号",
    "orgdefinedid",
    "userid",
    "id",
];
/// An id only where there is no better: it may as well be the row's number.
const VAGUE_ID: &[&str] = &["编号", "number"];
const LOGIN: &[&str] = &[
    "sisloginid",
    "username",
    "login",
    "loginid",
    "netid",
    "用户名",
    "账号",
    "帐号",
    "github",
    "githubusername",
];
const MAIL: &[&str] =
    &["email", "emailaddress", "mail", "邮箱", "电子邮箱", "电子邮件", "电子邮件地址", "email地址"];
const NAME: &[&str] =
    &["姓名", "学生姓名", "fullname", "studentname", "name", "student", "全名", "学生", "选手", "选手姓名"];
const GIVEN_NAME: &[&str] = &["firstname", "givenname", "forename", "名", "名字"];
const FAMILY_NAME: &[&str] = &["lastname", "surname", "familyname", "姓", "姓氏"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Canvas,
    Moodle,
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The row of the headings.
    pub row: usize,
    /// The first that a row fills is the student's id.
    ids: Vec<usize>,
    name: Option<usize>,
    given_name: Option<usize>,
    family_name: Option<usize>,
    /// The column of a platform's own numbers, which are no student numbers.
    pub platform: Option<(Platform, usize)>,
}

/// One row of such a list.
pub struct Listed {
    pub ids: Vec<String>,
    pub name: Option<String>,
    pub platform_id: Option<String>,
    /// The row opens with a word such as 合计, in whichever column.
    is_total: bool,
}

impl Listed {
    pub fn has_number(&self) -> bool {
        let is_plain = |id: &String| id.is_ascii() && !id.contains(':') && words::has_digit(id);
        self.ids.first().is_some_and(is_plain)
    }

    /// A line such as `合计：30人` or `Total` below the students.
    pub fn is_remark(&self) -> bool {
        let summary = |text: &String| {
            let key = words::key(text);
            text.contains([':', '：'])
                || ["total", "average", "mean", "sum", "count"].contains(&key.as_str())
                || ["合计", "总计", "共计", "平均", "人数", "备注"].iter().any(|word| key.contains(word))
        };
        let sentence = |id: &String| self.name.is_none() && (id.contains(' ') || !id.is_ascii());
        self.is_total
            || (!self.has_number()
                && (self.ids.first().is_some_and(sentence) || self.ids.iter().chain(&self.name).any(summary)))
    }
}

impl Columns {
    /// One for each block: a list that is meant for printing may have two side by side.
    pub fn find(table: &Table) -> Vec<Self> {
        let blocks = table.first_rows().map(|row| Self::blocks(table, row));
        let kinds = |blocks: &Vec<Self>| blocks.first().map_or(0, |block| block.kinds().min(2));
        blocks.fold(Vec::new(), |best, blocks| if kinds(&blocks) > kinds(&best) { blocks } else { best })
    }

    fn blocks(table: &Table, row: usize) -> Vec<Self> {
        let headings = table.headings(row);
        let whole = Self::of(table, row, &headings, 0);
        let Some(&id) = whole.ids.first() else { return vec![whole] };
        let lead = id - whole.name.map_or(id, |name| name.min(id));
        let mut starts: Vec<usize> =
            (id..headings.len()).filter(|&at| headings[at] == headings[id]).map(|at| at - lead).collect();
        if starts.len() == 1 || whole.platform.is_some() {
            return vec![whole];
        }
        starts.push(headings.len());
        starts.windows(2).map(|pair| Self::of(table, row, &headings[..pair[1]], pair[0])).collect()
    }

    fn of(table: &Table, row: usize, headings: &[String], from: usize) -> Self {
        let at = |wanted: &str| (from..headings.len()).find(|&at| is_heading(&headings[at], wanted));
        let first = |known: &[&str]| known.iter().find_map(|wanted| at(wanted));
        let canvas = first(&["sisuserid", "sisloginid"]).and(at("id")).map(|at| (Platform::Canvas, at));
        let platform = canvas.or_else(|| is_moodle_worksheet(table, row).then_some((Platform::Moodle, 0)));
        let mut ids: Vec<usize> = [ID, LOGIN, MAIL].into_iter().filter_map(first).collect();
        ids.retain(|&at| platform.is_none_or(|(_, own)| own != at));
        if ids.is_empty() {
            ids.extend(first(VAGUE_ID));
        }
        // Both platforms translate their headings, but keep the name in its place.
        let name = first(NAME).or(platform.map(|(platform, _)| usize::from(platform == Platform::Moodle)));
        Self { row, ids, name, given_name: first(GIVEN_NAME), family_name: first(FAMILY_NAME), platform }
    }

    fn kinds(&self) -> usize {
        let names = [self.name, self.given_name, self.family_name];
        usize::from(!self.ids.is_empty() || self.platform.is_some()) + names.iter().flatten().count()
    }

    /// Whether a column says who the student is.
    pub fn identifies(&self, column: usize) -> bool {
        let others = [self.name, self.given_name, self.family_name, self.platform.map(|(_, at)| at)];
        self.ids.contains(&column) || others.contains(&Some(column))
    }

    /// The student on a row below the headings, if it holds one.
    pub fn read(&self, table: &Table, row: usize) -> Option<Listed> {
        let cell = |at: usize| Some(table.cell(row, at)).filter(|text| !text.is_empty());
        let repeats_heading = |at: &usize| cell(*at) == Some(table.cell(self.row, *at));
        if self.ids.iter().chain(&self.name).any(repeats_heading) {
            return None;
        }
        let platform_id = match self.platform {
            Some((_, at)) => Some(trailing_number(table.cell(row, at))?.to_owned()),
            None => None,
        };
        let parts = (self.given_name.and_then(cell), self.family_name.and_then(cell));
        let name = self.name.and_then(cell).map(str::to_owned).or(match parts {
            (Some(given), Some(family)) if is_ideographic(family) => Some(format!("{family}{given}")),
            (Some(given), Some(family)) => Some(format!("{given} {family}")),
            (given, family) => given.or(family).map(str::to_owned),
        });
        let ids: Vec<String> = self.ids.iter().filter_map(|&at| cell(at)).map(plain_id).collect();
        name.iter().chain(&ids).any(|text| text.contains(char::is_alphanumeric)).then(|| Listed {
            ids,
            name: name.as_deref().map(tidy),
            platform_id,
            is_total: (0..table.width())
                .find_map(cell)
                .is_some_and(|first| ["合计", "总计", "共计", "total"].contains(&words::key(first).as_str())),
        })
    }
}

/// A heading may be given in both languages, as in `学号 Student ID`.
fn is_heading(heading: &str, wanted: &str) -> bool {
    heading == wanted
        || heading.chars().filter(|c| c.is_ascii() == wanted.is_ascii()).eq(wanted.chars()) && {
            let other: String = heading.chars().filter(|c| c.is_ascii() != wanted.is_ascii()).collect();
            [ID, LOGIN, MAIL, NAME, &["no"]].iter().any(|known| known.contains(&other.as_str()))
        }
}

/// In any language, its first column reads `Participant 123`, with another number on every row.
fn is_moodle_worksheet(table: &Table, row: usize) -> bool {
    let split = |row: usize| {
        let cell = table.cell(row, 0);
        Some(cell.split_at(cell.len() - trailing_number(cell)?.len()))
    };
    let (None, Some((word, _))) = (split(row), split(row + 1)) else { return false };
    let mut seen = HashSet::new();
    let mut below = (row + 1..table.rows.len()).filter(|&row| !table.is_blank(row));
    // `Seat 1` is no participant: a worksheet's second column has the names, and no other has.
    let heading = |at: usize| heading_key(table.cell(row, at));
    let is_in = |known: &[&str], at: usize| known.iter().any(|wanted| is_heading(&heading(at), wanted));
    ["participant", "参与者", "參與者"].contains(&word.trim().to_lowercase().as_str())
        || word.len() > 4
            && word.ends_with([' ', '\u{a0}'])
            && table.rows[row].len() >= 8
            && !is_in(ID, 1)
            && !(0..table.rows[row].len()).any(|at| at != 1 && is_in(NAME, at))
            && below.all(|row| split(row).is_some_and(|(own, number)| own == word && seen.insert(number)))
}

fn trailing_number(text: &str) -> Option<&str> {
    Some(&text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..])
        .filter(|digits| !digits.is_empty())
}

fn is_ideographic(text: &str) -> bool {
    words::Words::of(text).list.iter().all(|word| word.script == words::Script::Ideograph)
}

/// `20260101.0` is what a script makes of a column of numbers with a gap in it.
fn plain_id(cell: &str) -> String {
    let id: String = cell.chars().map(words::narrow).collect();
    id.strip_suffix(".0").filter(|digits| words::is_number(digits)).unwrap_or(&id).to_owned()
}

/// A two-character name is often padded to the width of three.
fn tidy(name: &str) -> String {
    if name.contains('\n') {
        return name.to_owned();
    }
    name.split_whitespace().collect::<Vec<_>>().join(if is_ideographic(name) { "" } else { " " })
}

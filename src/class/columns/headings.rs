//! The headings by which columns are known, as `heading_key` spells them.

/// Each list has the surest heading first.
pub const ID: &[&str] = &[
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
    "matrikelnummer",
    "学生id",
    "学生编号",
    "选手编号",
    "orgdefinedid",
    "userid",
    "id",
];
/// An id only where there is no better: it may as well be the row's number.
pub const VAGUE_ID: &[&str] = &["编号", "number"];
pub const LOGIN: &[&str] = &[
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
    "benutzername",
];
pub const MAIL: &[&str] =
    &["email", "emailaddress", "mail", "邮箱", "电子邮箱", "电子邮件", "电子邮件地址", "email地址"];
pub const NAME: &[&str] =
    &["姓名", "学生姓名", "fullname", "studentname", "name", "student", "全名", "学生", "选手", "选手姓名"];
pub const GIVEN_NAME: &[&str] = &["firstname", "givenname", "forename", "名", "名字", "vorname"];
pub const FAMILY_NAME: &[&str] = &["lastname", "surname", "familyname", "姓", "姓氏", "nachname"];
pub const GROUP: &[&str] = &[
    "groupname",
    "teamname",
    "group",
    "team",
    "小组",
    "小組",
    "组名",
    "组别",
    "組別",
    "分组",
    "组号",
    "群組",
    "队名",
    "gruppe",
    "groupe",
    "grupo",
];
pub const STATUS: &[&str] = &["status", "状态", "狀態", "statut", "estado", "stato", "статус"];

/// A heading may be given in both languages, as in `学号 Student ID`.
fn is_heading(heading: &str, wanted: &str) -> bool {
    heading == wanted
        || heading.chars().filter(|c| c.is_ascii() == wanted.is_ascii()).eq(wanted.chars()) && {
            let other: String = heading.chars().filter(|c| c.is_ascii() != wanted.is_ascii()).collect();
            [ID, LOGIN, MAIL, NAME, &["no"]].iter().any(|known| known.contains(&other.as_str()))
        }
}

pub fn is_one_of(heading: &str, known: &[&str]) -> bool {
    known.iter().any(|wanted| is_heading(heading, wanted))
}

/// The column with the surest of these headings, among those that `is_free`.
pub fn find(headings: &[String], known: &[&str], is_free: impl Fn(usize) -> bool) -> Option<usize> {
    let headed = |wanted| (0..headings.len()).find(|&at| is_free(at) && is_heading(&headings[at], wanted));
    known.iter().copied().find_map(headed)
}

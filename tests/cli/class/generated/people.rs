//! Invented students.

use fastrand::Rng;

/// As written, and as a platform that drops accents writes them.
const GIVEN: [(&str, &str); 12] = [
    ("Ann", "ann"),
    ("Mary Ann", "maryann"),
    ("Bo", "bo"),
    ("José", "jose"),
    ("Zoë", "zoe"),
    ("Max", "max"),
    ("Jean-Luc", "jeanluc"),
    ("Priya", "priya"),
    ("Anna", "anna"),
    ("Omar", "omar"),
    ("Søren", "soren"),
    ("Lee", "lee"),
];
const FAMILY: [(&str, &str); 9] = [
    ("Lee", "lee"),
    ("Quill", "quill"),
    ("Núñez", "nunez"),
    ("Müller", "muller"),
    ("O'Reed", "oreed"),
    ("van der Berg", "vanderberg"),
    ("Chen", "chen"),
    ("Leeson", "leeson"),
    ("Okafor", "okafor"),
];
const CHINESE_FAMILY: [&str; 6] = ["林", "周", "许", "王", "欧阳", "李"];
const CHINESE_GIVEN: [&str; 8] = ["晓", "晓舟", "云帆", "知夏", "明", "小明", "一", "明远"];

#[derive(Clone)]
pub struct Person {
    pub id: String,
    /// The platform's own number.
    pub number: usize,
    pub name: String,
    /// `Family, Given`
    pub sortable_name: String,
    /// `familygiven`
    pub squeezed_name: String,
}

impl Person {
    pub fn login(&self) -> String {
        format!("u_{}", &self.id[4..])
    }

    pub fn email(&self) -> String {
        format!("{}@example.edu", self.login())
    }
}

/// The lists are short, so that many names contain or resemble another.
pub fn class(size: usize, allow_namesakes: bool, rng: &mut Rng) -> Vec<Person> {
    let is_chinese = rng.bool();
    let mut people: Vec<Person> = Vec::new();
    while people.len() < size {
        let (name, sortable_name, squeezed_name) = if is_chinese { chinese(rng) } else { western(rng) };
        if allow_namesakes || people.iter().all(|person| person.name != name) {
            let (id, number) = (format!("0026{:04}", 101 + people.len()), 5001 + people.len());
            people.push(Person { id, number, name, sortable_name, squeezed_name });
        }
    }
    people
}

fn chinese(rng: &mut Rng) -> (String, String, String) {
    let name = [rng.choice(CHINESE_FAMILY).unwrap(), rng.choice(CHINESE_GIVEN).unwrap()].concat();
    (name.clone(), name.clone(), name)
}

fn western(rng: &mut Rng) -> (String, String, String) {
    let (given, plain_given) = rng.choice(GIVEN).unwrap();
    let (family, plain_family) = rng.choice(FAMILY).unwrap();
    (format!("{given} {family}"), format!("{family}, {given}"), format!("{plain_family}{plain_given}"))
}

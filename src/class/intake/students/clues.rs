//! Whom on the roster a path means. Each id, name and number is a clue, and all clues must agree.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::class::intake::facts::{LabelKind, Who};
use crate::class::intake::labels;
use crate::class::intake::resolver::{self, Pick, Reason};
use crate::class::roster::{Roster, StudentMention};
use crate::class::words::{self, Script, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClueKind {
    Id,
    Name,
    Account,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Person {
    Listed(usize),
    /// Somebody with this id or name, whom the roster lacks.
    Unlisted(ClueKind, String),
}

struct Clue {
    kind: ClueKind,
    people: Vec<Person>,
}

/// The kinds of clue that point to a person, and whether any other points elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Support {
    pub kinds: BTreeSet<ClueKind>,
    pub is_undisputed: bool,
}

impl Reason for Support {
    type Weight = bool;

    /// No kind of clue outweighs another, so that a number never overrules a name.
    fn weight(&self) -> bool {
        self.is_undisputed
    }
}

pub struct RosterSearch<'a> {
    roster: &'a Roster,
    /// Words that stand beside several students' names, such as the course's, and so are no part of one.
    shared_words: HashSet<String>,
    /// Every word of every name on the roster.
    name_words: HashSet<String>,
    /// It is usual in this download to write one's name beside the id, so that other words there are a name too.
    ids_come_with_names: bool,
}

impl<'a> RosterSearch<'a> {
    pub fn new<'w>(roster: &'a Roster, everyone: impl Iterator<Item = &'w Who>) -> Self {
        let mut beside: HashMap<String, HashSet<usize>> = HashMap::new();
        let (mut named_ids, mut bare_ids) = (0, 0);
        for words in everyone.map(|who| Words::of(&who.label)) {
            let mentions = roster.mentions(&words);
            let Some(student) = mentions.first().map(|mention| mention.students[0]) else { continue };
            if mentions[0].is_id {
                let is_name =
                    |mention: &StudentMention| !mention.is_id && mention.students.contains(&student);
                *(if mentions.iter().any(is_name) { &mut named_ids } else { &mut bare_ids }) += 1;
            }
            for run in leftover_runs(&words, &mentions) {
                beside.entry(words.key(run)).or_default().insert(student);
            }
        }
        let names = roster.students.iter().filter_map(|student| student.name.as_deref());
        Self {
            roster,
            shared_words: beside
                .into_iter()
                .filter(|(_, students)| students.len() > 1)
                .map(|(word, _)| word)
                .collect(),
            name_words: names.flat_map(|name| Words::of(name).list).map(|word| word.text).collect(),
            ids_come_with_names: named_ids * 2 >= bare_ids,
        }
    }

    pub fn person(&self, who: &Who) -> Pick<Person, Support> {
        let mut clues = self.given_ids(who);
        clues.extend(self.in_label(who));
        let account = who.number().and_then(|number| self.roster.with_platform_id(number));
        let has_name = clues.iter().any(|clue| clue.kind == ClueKind::Name);
        if let Some(student) = account.filter(|&student| has_name || self.may_be_called(student, who)) {
            clues.push(listed(ClueKind::Account, &[student]));
        }
        if clues.is_empty() {
            return Pick::Nothing;
        }
        clues.extend(self.against(who, &clues));
        let support = |person: &Person| Support {
            kinds: clues.iter().filter(|clue| clue.people.contains(person)).map(|clue| clue.kind).collect(),
            is_undisputed: clues.iter().all(|clue| clue.people.contains(person)),
        };
        let people = clues.iter().flat_map(|clue| &clue.people);
        resolver::pick(&people.map(|person| (person.clone(), support(person))).collect::<Vec<_>>())
    }

    /// The students whose id or name a file's name begins with, unless a further name seems to follow.
    pub fn at_start(&self, label: &str) -> Vec<usize> {
        let words = Words::of(label);
        let goes_on = |at: usize| {
            at < words.list.len()
                && words.gap_before(at) == " "
                && words.typed(at..at + 1).starts_with(char::is_uppercase)
        };
        let is_start = |StudentMention { words: own, .. }: &StudentMention| {
            own.start == 0 && words.stands_alone(own) && !goes_on(own.end)
        };
        self.roster
            .mentions(&words)
            .into_iter()
            .filter(is_start)
            .flat_map(|mention| mention.students)
            .collect()
    }

    fn given_ids(&self, who: &Who) -> Vec<Clue> {
        let mut holders = who.possible_ids.iter().chain(&who.ids).map(|id| self.roster.with_id(id));
        Vec::from_iter(
            holders.find(|holders| !holders.is_empty()).map(|holders| listed(ClueKind::Id, &holders)),
        )
    }

    fn in_label(&self, who: &Who) -> Vec<Clue> {
        // A field that should hold an id may hold a name.
        let label = who.ids.first().filter(|_| who.label.is_empty()).unwrap_or(&who.label);
        let whole =
            [(ClueKind::Id, self.roster.with_id(label)), (ClueKind::Name, self.roster.with_name(label))];
        if let Some((kind, students)) = whole.iter().find(|(_, students)| !students.is_empty()) {
            return vec![listed(*kind, students)];
        }
        let words = Words::of(label);
        let turned = self.roster.with_name(&family_name_first(label, &words, who.form).unwrap_or_default());
        if !turned.is_empty() {
            return vec![listed(ClueKind::Name, &turned)];
        }
        let mentions = self.roster.mentions(&words);
        let is_no_name = self.no_names(&words, &mentions);
        let is_number =
            |mention: &StudentMention| mention.is_id && words::has_digit(&words.key(mention.words.clone()));
        let is_whole = |mention: &&StudentMention| {
            is_number(mention) || is_whole_name(&words, &mention.words, &is_no_name)
        };
        let kind = |mention: &StudentMention| if mention.is_id { ClueKind::Id } else { ClueKind::Name };
        // Beside an id, even a part of a name bears it out or speaks against it.
        let has_id = mentions.iter().any(is_number);
        let is_telling = |mention: &&StudentMention| {
            has_id && (mention.words.len() > 2 || words.stands_alone(&mention.words))
        };
        let telling = mentions.iter().filter(|mention| is_whole(mention) || is_telling(mention));
        telling.map(|mention| listed(kind(mention), &mention.students)).collect()
    }

    /// An id that the roster lacks beside a name that it has, or the other way round.
    fn against(&self, who: &Who, clues: &[Clue]) -> Option<Clue> {
        let has = |kind| clues.iter().any(|clue| clue.kind == kind);
        let unlisted = |kind, text: String| Clue { kind, people: vec![Person::Unlisted(kind, text)] };
        let words = Words::of(&who.label);
        match (has(ClueKind::Id), has(ClueKind::Name), &clues[0].people[..]) {
            _ if has(ClueKind::Account) => None,
            (false, _, _) => {
                let mut numbers = words.list.iter().map(|word| &word.text).chain(&who.ids);
                Some(unlisted(ClueKind::Id, numbers.find(|number| self.roster.could_be_id(number))?.clone()))
            }
            (true, false, &[Person::Listed(student)]) => {
                let own = self.roster.students[student].name.as_deref()?;
                let name = self.unlisted_name(&words, who.form)?;
                differs(&name, own).then(|| unlisted(ClueKind::Name, name))
            }
            _ => None,
        }
    }

    /// What is left of a label beside the id, if that reads as a person's name.
    fn unlisted_name(&self, words: &Words, form: LabelKind) -> Option<String> {
        let mentions = self.roster.mentions(words);
        let is_no_name = self.no_names(words, &mentions);
        let left: Vec<usize> = words.all().filter(|&at| !is_no_name[at]).collect();
        let name = words.typed(*left.first()?..left.last()? + 1);
        let is_expected = self.ids_come_with_names && form == LabelKind::Typed;
        let is_person = match form {
            LabelKind::Name => true,
            // The rest of a file's name is the student's name for the file.
            LabelKind::FileName | LabelKind::Stray | LabelKind::Anonymous if name.is_ascii() => false,
            _ if Words::of(&name).is_ideographic() => match name.chars().count() {
                2..=4 if is_expected => true,
                length => (2..=3).contains(&length) && labels::starts_with_family_name(&name),
            },
            _ => {
                let is_capitalised = |&at: &usize| words.typed(at..at + 1).starts_with(char::is_uppercase);
                let is_listed = |&at: &usize| {
                    words.list[at].text.len() > 2 && self.name_words.contains(&words.list[at].text)
                };
                let signs = [is_expected, left.len() > 1, left.iter().all(is_capitalised)];
                signs.into_iter().filter(|&sign| sign).count() > 1 || left.iter().all(is_listed)
            }
        };
        is_person.then_some(name)
    }

    /// For each word, whether it is known to be no part of an unlisted name.
    fn no_names(&self, words: &Words, mentions: &[StudentMention]) -> Vec<bool> {
        let mut marks = labels::about_work(words);
        // Older versions of Moodle put a group's name before each member's.
        let groups = words.find(|range| self.roster.members(&words.typed(range)).first());
        groups.into_iter().for_each(|(range, _)| marks[range].fill(true));
        let shared = leftover_runs(words, mentions)
            .into_iter()
            .filter(|run| self.shared_words.contains(&words.key(run.clone())));
        for range in
            shared.chain(mentions.iter().filter(|mention| mention.is_id).map(|mention| mention.words.clone()))
        {
            marks[range].fill(true);
        }
        words.list.iter().zip(marks).map(|(word, mark)| mark || word.script == Script::Digits).collect()
    }

    /// Whether the platform's name for an account can be this student's.
    fn may_be_called(&self, student: usize, who: &Who) -> bool {
        let Some(name) = &self.roster.students[student].name else {
            return who.form == LabelKind::Anonymous || !self.roster.has_groups();
        };
        // One of the two may have a middle name more, and Canvas runs the words together.
        let (own, given, joined) = (Words::of(name).list, Words::of(&who.label).list, words::key(&who.label));
        who.form == LabelKind::Anonymous
            || own.len() > 1 && own.iter().all(|word| joined.contains(&word.text))
            || given.len() > 1 && given.iter().all(|word| own.iter().any(|own| own.text == word.text))
    }
}

fn listed(kind: ClueKind, students: &[usize]) -> Clue {
    Clue { kind, people: students.iter().copied().map(Person::Listed).collect() }
}

/// A platform set up in English writes 周云帆 as `云帆 周`, and Canvas may leave out the blank.
fn family_name_first(label: &str, words: &Words, form: LabelKind) -> Option<String> {
    let last_character = || label.split_at_checked(label.char_indices().last()?.0);
    let (given, family) =
        label.rsplit_once(' ').or_else(|| last_character().filter(|_| form == LabelKind::Name))?;
    words.is_ideographic().then(|| format!("{family}{given}"))
}

/// The words that are no id or name. Chinese characters that run together are one.
fn leftover_runs(words: &Words, mentions: &[StudentMention]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let is_ideograph = |at: usize| words.list[at].script == Script::Ideograph;
    for at in words.all().filter(|at| !mentions.iter().any(|mention| mention.words.contains(at))) {
        match runs.last_mut() {
            Some(run)
                if run.end == at && words.list[at].joined && is_ideograph(at) && is_ideograph(at - 1) =>
            {
                run.end += 1
            }
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// Whether a name ends on both sides, as `Ann Lee` does in `Ann Lee_notes` but not in `Mary Ann Lee`.
fn is_whole_name(words: &Words, name: &Range<usize>, is_no_name: &[bool]) -> bool {
    let inner_gaps: Vec<&str> = (name.start + 1..name.end).map(|at| words.gap_before(at)).collect();
    let ends = |neighbour: usize, later: usize| {
        let Some(word) = words.list.get(neighbour) else { return true };
        let gap = words.gap_before(later);
        let runs_on = match word.script {
            Script::Ideograph => gap.is_empty(),
            _ => [" ", "-", "'", ". "].contains(&gap) || inner_gaps.contains(&gap),
        };
        is_no_name[neighbour] || words.list[later].script != words.list[later - 1].script || !runs_on
    };
    ends(name.start.wrapping_sub(1), name.start) && ends(name.end, name.end)
}

/// Whether two names cannot be one person's. Another script may be a transcription.
fn differs(name: &str, own: &str) -> bool {
    let (words, own_words) = (Words::of(name), Words::of(own));
    let (key, own_key) = (words::key(name), words::key(own));
    let (length, own_length) = (key.chars().count(), own_key.chars().count());
    let is_one_off = strsim::levenshtein(&key, &own_key) == 1;
    let is_alike = if words.is_ideographic() {
        // One character is a slip only in a longer name: 张四 and 张三丰 are not 张三.
        is_one_off && length == own_length && length > 2 || key.contains(&own_key) && length > 3
    } else {
        is_one_off
            || words.list.iter().any(|word| own_key.contains(&word.text))
            || own_words.list.iter().any(|word| key.contains(&word.text))
    };
    key.is_ascii() == own_key.is_ascii() && !is_alike && !own_key.contains(&key)
}

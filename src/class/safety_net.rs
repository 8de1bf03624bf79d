//! Judging as evidence about the matching.
//!
//! The intake goes by names, and can be wrong. So wherever a student lacks full marks, the sources that it
//! set aside are judged too, and one that scores more hands the problem to the teacher.

use std::collections::HashMap;

use super::adjustments::Adjustments;
use super::course::Course;
use super::intake::{Cell, Origin, SetAside, SourceSettings, Work};
use crate::base::{parallel, units};
use crate::engine::{Job, Skipping};
use crate::message::{Message, msg};
use crate::results::{Code, Finding, Judgement, Mark, Severity, Student};

/// One student's work on one problem, by their places in the class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub student: usize,
    pub problem: usize,
}

/// Gives a judgement for each job.
pub type Judge<'a> = &'a dyn Fn(&[Job]) -> Vec<Judgement>;

pub struct SafetyNet<'a> {
    pub course: &'a Course,
    pub sources: SourceSettings<'a>,
    pub students: &'a [Student],
    pub works: &'a [Work],
    pub places: &'a [Place],
    pub adjustments: &'a Adjustments,
}

/// The points of the program that counts at each place.
type Scores = HashMap<Place, f64>;

/// A source that was set aside, and what it would score.
struct Rival<'a> {
    place: Place,
    source: &'a SetAside,
    score: f64,
}

impl SafetyNet<'_> {
    /// The places whose candidates all earn the same points, and are equally late, each with a note.
    /// Zero is no evidence: it is also what a program for another problem earns.
    pub fn settled_ties(&self, judge: Judge) -> Vec<(Place, Finding)> {
        let tie = |&place: &Place| match &self.works[place.student].cells[place.problem] {
            Cell::Review(_, candidates) if !self.is_set_by_hand(place) => {
                let (first, problem) = (candidates.first()?, self.course.ready(place.problem)?);
                candidates.iter().all(|own| own.late == first.late).then_some((place, problem, candidates))
            }
            _ => None,
        };
        let ties: Vec<_> = self.places.iter().filter_map(tie).collect();
        let jobs = ties
            .iter()
            .flat_map(|(_, problem, all)| all.iter().map(|own| Job::for_points(problem, own.source.clone())));
        let mut judgements = judge(&jobs.collect::<Vec<_>>()).into_iter();
        let mut settled = Vec::new();
        for (place, _, candidates) in ties {
            let scores: Vec<Option<f64>> =
                judgements.by_ref().take(candidates.len()).map(|own| points(&own)).collect();
            if let Some(score) =
                scores[0].filter(|&score| score > 0.0 && scores.iter().all(|&own| own == Some(score)))
            {
                let message =
                    msg!(intake_tie_settled, score = units::points(score), files = candidates.len());
                settled.push((
                    place,
                    self.finding(Severity::Note, Code::SettledByJudging, place, &candidates[0].file, message),
                ));
            }
        }
        settled
    }

    /// Why each place is in doubt, and what to tell the teacher. `judged` has the programs that count.
    pub fn doubts(
        &self,
        judged: &HashMap<Place, Judgement>,
        judge: Judge,
        threads: usize,
    ) -> (HashMap<Place, Message>, Vec<Finding>) {
        let scores: Scores = judged.iter().filter_map(|(&place, own)| Some((place, points(own)?))).collect();
        let rivals = parallel::map(self.places, threads, |&place| self.worth_trying(place, &scores));
        let trials_at = |(&place, own): (&Place, Vec<SetAside>)| own.into_iter().map(move |own| (place, own));
        let trials: Vec<(Place, SetAside)> = self.places.iter().zip(rivals).flat_map(trials_at).collect();
        let tried = self.try_out(&trials, judge);

        let moved: HashMap<(Place, Place), f64> = tried
            .iter()
            .filter_map(|own| Some(((self.home_of(own)?, own.place), self.share_of(own))))
            .collect();
        let better: Vec<&Rival> = tried.iter().filter(|own| self.is_better(own, &scores, &moved)).collect();

        let (mut doubts, mut findings) = (HashMap::new(), Vec::new());
        for rivals in better.chunk_by(|a, b| a.place == b.place) {
            let best = rivals.iter().rev().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap_or(&rivals[0]);
            let (doubt, finding) = self.tell(best, scores.get(&best.place).copied());
            // A program that earns nothing where it counts, and points elsewhere, has the wrong name.
            let earns_nothing = |home: &Place| scores.get(home) == Some(&0.0) && !self.is_set_by_hand(*home);
            if let Some(home) = self.home_of(best).filter(earns_nothing) {
                let (name, slug) = (&best.source.name, &self.course.names.slugs[best.place.problem]);
                doubts.entry(home).or_insert(msg!(
                    intake_scores_elsewhere,
                    name,
                    slug,
                    score = units::points(best.score)
                ));
            }
            doubts.insert(best.place, doubt);
            findings.push(finding);
        }
        (doubts, findings)
    }

    /// Those of the trials that get a score.
    fn try_out<'t>(&self, trials: &'t [(Place, SetAside)], judge: Judge) -> Vec<Rival<'t>> {
        let job = |(place, own): &(Place, SetAside)| {
            let job = Job::for_points(self.course.ready(place.problem)?, own.source.clone());
            Some(if self.must_pass_all(*place, own) {
                Job { skipping: Skipping::FailFast, ..job }
            } else {
                job
            })
        };
        let results = judge(&trials.iter().filter_map(job).collect::<Vec<_>>());
        let rival = |((place, source), result): (&'t (Place, SetAside), &Judgement)| {
            Some(Rival { place: *place, source, score: points(result)? })
        };
        trials.iter().zip(&results).filter_map(rival).collect()
    }

    fn worth_trying(&self, place: Place, scores: &Scores) -> Vec<SetAside> {
        let work = &self.works[place.student];
        // A program that could not be judged has no score to beat.
        let has_room = work.hand_in(place.problem).is_none()
            || self.share(place, scores).is_some_and(|share| share < 1.0);
        if !has_room || self.is_set_by_hand(place) || self.course.ready(place.problem).is_none() {
            return Vec::new();
        }
        let is_cleared = |problem: usize, file: &str| {
            let home = Place { problem, ..place };
            work.hand_in(problem).is_some_and(|own| own.file == file)
                && (self.is_set_by_hand(home) || self.share(home, scores).is_some_and(|share| share >= 1.0))
        };
        work.set_aside(place.problem, &is_cleared, self.sources)
    }

    /// A program that counts under another problem's name is hardly meant for one that was not handed in.
    fn must_pass_all(&self, place: Place, source: &SetAside) -> bool {
        source.origin == Origin::NamedForAnother
            && matches!(self.works[place.student].cells[place.problem], Cell::Missing)
    }

    /// Work that is not being graded has no score of its own, beside which a few passed tests would show as chance.
    fn may_be_chance(&self, own: &Rival) -> bool {
        own.source.origin == Origin::OtherWork
            && !matches!(self.works[own.place.student].cells[own.place.problem], Cell::Review(..))
            && self.share_of(own) <= 0.5
    }

    /// Any program may pass a test of another problem by chance, so one that was taken for another
    /// must also do better here than the student does there. `moved` has the share that the program
    /// which counts at one place earns at another.
    fn is_better(&self, own: &Rival, scores: &Scores, moved: &HashMap<(Place, Place), f64>) -> bool {
        let home = own.source.taken_for.map(|problem| Place { problem, ..own.place });
        let share = self.share_of(own);
        let gains = home.and_then(|home| self.share(home, scores)).is_none_or(|there| share > there);
        // Two names may be swapped, but then the other program loses nothing by the exchange.
        let other_loses = own.source.origin == Origin::NamedForAnother
            && (home.and_then(|home| moved.get(&(own.place, home))))
                .zip(self.share(own.place, scores))
                .is_some_and(|(&there, here)| there < here);
        own.score > scores.get(&own.place).copied().unwrap_or(0.0)
            && !self.may_be_chance(own)
            && (share >= 1.0 || gains && !other_loses && !self.must_pass_all(own.place, own.source))
    }

    fn share_of(&self, own: &Rival) -> f64 {
        self.as_share(own.score, own.place.problem)
    }

    /// The place at which a source counts, if it does.
    fn home_of(&self, own: &Rival) -> Option<Place> {
        let problem = own.source.taken_for?;
        (self.works[own.place.student].hand_in(problem)?.file == own.source.file)
            .then_some(Place { problem, ..own.place })
    }

    fn share(&self, place: Place, scores: &Scores) -> Option<f64> {
        Some(self.as_share(*scores.get(&place)?, place.problem))
    }

    fn as_share(&self, score: f64, problem: usize) -> f64 {
        let most = Mark::of_points(self.course.problems[problem].0.max_tested_score()).points();
        most.filter(|&most| most > 0.0).map_or(1.0, |most| score / most)
    }

    fn is_set_by_hand(&self, Place { student, problem }: Place) -> bool {
        self.adjustments.sets_mark(student, Some(problem)) || self.adjustments.sets_mark(student, None)
    }

    fn tell(&self, best: &Rival, counting: Option<f64>) -> (Message, Finding) {
        let Rival { place, source, score } = best;
        let (work, name, score) = (&self.works[place.student], &source.name, units::points(*score));
        let is_helper = source.origin == Origin::NewerHelper;

        let subject = if is_helper { msg!(intake_with_this_helper, name) } else { Message::verbatim(name) };
        let against = match work.hand_in(place.problem).zip(counting.map(units::points)) {
            Some((_, score)) if is_helper => msg!(intake_earlier_copy_scores, score),
            Some((own, score)) => msg!(intake_counting_file_scores, name = own.name, score),
            None => msg!(intake_no_file_counts),
        };
        let remedy = match (source.origin, self.home_of(best)) {
            (Origin::Disputed, _) => msg!(intake_remedy_give_id),
            (Origin::NewerHelper, _) => msg!(intake_remedy_ignore_copy),
            (_, Some(_)) => msg!(intake_remedy_name_or_mark),
            _ => msg!(intake_remedy_name_it),
        };
        let slug = &self.course.names.slugs[place.problem];
        let message = msg!(intake_would_score_on, subject, score, slug, against).with_advice(remedy);

        // A problem that awaits review anyway has its own finding, and this one only helps to decide.
        let (severity, doubt) = match work.cells[place.problem] {
            Cell::Review(..) => (Severity::Note, msg!(intake_would_score, subject, score)),
            _ => (Severity::Error, msg!(intake_would_score_more, subject, score, against)),
        };
        (doubt, self.finding(severity, Code::ScoresMore, *place, &source.file, message))
    }

    fn finding(&self, severity: Severity, code: Code, place: Place, file: &str, message: Message) -> Finding {
        let finding = Finding { path: Some(file.to_owned()), ..Finding::new(severity, code, message) };
        finding.student(&self.students[place.student].id).problem(&self.course.names.slugs[place.problem])
    }
}

/// Rounded as a mark is, so that no difference too small to show is asked about.
fn points(judgement: &Judgement) -> Option<f64> {
    Mark::of_points(judgement.score?).points()
}

//! Judging a job again in another way, where its first result may rest on a guess.
//!
//! Whoever knows of a guess offers other jobs, and says what each result means for the first one.

use super::job::Job;
use crate::message::Message;
use crate::results::{Judgement, Status};

pub struct SecondTry<'a> {
    /// The position of the job that it stands in for.
    pub of: usize,
    pub job: Job<'a>,
}

pub enum Decision {
    Keep,
    /// The second result counts, and answers any question that an earlier try raised.
    Replace,
    /// A person must say which counts.
    Ask(Message),
}

/// Where one job stands.
pub struct Standing {
    pub result: Judgement,
    pub question: Option<Message>,
}

/// The results of a list of jobs, while second tries may still change them.
pub struct Standings<'a> {
    all: Vec<Standing>,
    judge: &'a dyn Fn(&[Job]) -> Vec<Judgement>,
}

impl<'a> Standings<'a> {
    /// `judge` will judge the second tries.
    pub fn new(results: Vec<Judgement>, judge: &'a dyn Fn(&[Job]) -> Vec<Judgement>) -> Self {
        Self { all: results.into_iter().map(|result| Standing { result, question: None }).collect(), judge }
    }

    pub fn result(&self, job: usize) -> &Judgement {
        &self.all[job].result
    }

    /// Judges the tries together. Then `decide` sees each in turn, with its job's standing and its own result.
    pub fn try_again(
        &mut self,
        tries: Vec<SecondTry>,
        decide: &dyn Fn(&Job, &Standing, &Judgement) -> Decision,
    ) {
        if tries.is_empty() {
            return;
        }
        let (positions, jobs): (Vec<usize>, Vec<Job>) =
            tries.into_iter().map(|second| (second.of, second.job)).unzip();
        let results = (self.judge)(&jobs);

        for ((position, job), result) in positions.into_iter().zip(&jobs).zip(results) {
            let standing = &mut self.all[position];
            match decide(job, standing, &result) {
                Decision::Keep => {}
                Decision::Ask(question) => standing.question = Some(question),
                Decision::Replace => *standing = Standing { result, question: None },
            }
        }
    }

    /// A result with an open question awaits review.
    pub fn into_results(self) -> Vec<Judgement> {
        let settle = |Standing { result, question }| match question {
            None => result,
            Some(question) => Judgement {
                submission: result.submission,
                language: result.language,
                ..Judgement::unjudged(&result.problem, result.max_score, Status::Review, Some(question))
            },
        };
        self.all.into_iter().map(settle).collect()
    }
}

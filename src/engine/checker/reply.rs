//! Reading what a checker or an interactor replied. An `Err` message completes "the checker ...".

use super::credit::{self, Credit};
use super::session::{CheckerSession, MESSAGE_FILE, MOST_READ, POINTS_FILE};
use super::testlib;
use crate::base::bytes::Bytes;
use crate::base::error::Result;
use crate::base::text;
use crate::engine::run::Run;
use crate::message::{Message, msg};
use crate::problem::{ReplyForm, Scale, Tool};
use crate::results::TestResult;

const ACCEPTS: i32 = 42;
const REJECTS: i32 = 43;

impl CheckerSession<'_> {
    /// What a finished run of the tool says of the submission. Anything else that it does is JE.
    pub fn verdict(&self, run: &Run) -> Result<TestResult> {
        let credit = match run.outcome.exit_code() {
            Some(code) if !run.reported_a_crash() || (code == 0 && self.has_ruled(run)) => {
                self.credit(code, run)
            }
            _ => Err(run.ending_and_last_words()),
        };
        credit.and_then(|credit| credit.into_result(self.tool)).map_err(|cause| self.fault(cause))
    }

    /// Whether more than its exit code says so. Java and Python exit with 0 after a crash in a second thread.
    fn has_ruled(&self, run: &Run) -> bool {
        match self.calling.reply {
            ReplyForm::Testlib => run.stderr.lines().any(|line| line.starts_with("ok ")),
            ReplyForm::ExitCode => false,
            ReplyForm::FeedbackFolder | ReplyForm::PointsFile | ReplyForm::PrintedScore { .. } => true,
        }
    }

    fn credit(&self, code: i32, run: &Run) -> Result<Credit, Message> {
        let printed = || text::from_bytes(&run.output.slice(0, MOST_READ as usize).unwrap_or_default());
        match (self.calling.reply, code) {
            (ReplyForm::Testlib, _) => {
                testlib::read(self.tool, code, &run.stderr).ok_or_else(|| run.ending_and_last_words())
            }
            (ReplyForm::FeedbackFolder, ACCEPTS | REJECTS) => self.feedback(code == ACCEPTS, run),
            (ReplyForm::FeedbackFolder, 0) => Err(msg!(checker_exited_with_zero)),
            (ReplyForm::PointsFile, 0) => self.points_in_file(),
            (ReplyForm::PrintedScore { full }, 0) => {
                let score = first_number(&printed()).map_err(|word| msg!(checker_printed_no_score, word))?;
                // CMS's stock messages say no more than the score does.
                let words = if run.stderr.starts_with("translate:") { "" } else { &run.stderr };
                Ok(Credit::new(score / full, words))
            }
            (ReplyForm::ExitCode, _) => Ok(Credit::new(f64::from(code == 0), &(printed() + &run.stderr))),
            _ => Err(run.ending_and_last_words()),
        }
    }

    fn points_in_file(&self) -> Result<Credit, Message> {
        let written = self.read(POINTS_FILE).unwrap_or_default();
        let points = first_number(&written).map_err(|word| msg!(checker_wrote_no_score, word))?.floor();
        let share = if self.tool.worth == 0.0 { 1.0 } else { points / self.tool.worth.round() };
        Ok(Credit::new(share, &self.read(MESSAGE_FILE).unwrap_or_default()))
    }

    fn feedback(&self, accepted: bool, run: &Run) -> Result<Credit, Message> {
        let written = ["judgemessage.txt", "teammessage.txt"].into_iter().filter_map(|name| self.read(name));
        let words = written.chain([run.stderr.clone()]).find(|words| !words.trim().is_empty());

        let credit = Credit::new(self.share_in_feedback(accepted)?, &words.unwrap_or_default());
        Ok(Credit { accepted: accepted && self.tool.scale != Scale::Fraction, ..credit })
    }

    fn share_in_feedback(&self, accepted: bool) -> Result<f64, Message> {
        let number_in = |name| {
            let parse =
                |text: String| text.trim().parse::<f64>().map_err(|_| msg!(checker_wrote_no_number, name));
            self.read(name).map(parse).transpose()
        };
        let Tool { scale, worth, conventions, .. } = *self.tool;
        let owes_a_score = accepted && scale == Scale::RequiredPoints && !self.asks_for_another_pass();

        match (number_in("score.txt")?, number_in("score_multiplier.txt")?) {
            _ if conventions.scores_rejections && accepted => Ok(1.0),
            (Some(points), _) if conventions.scores_rejections && worth > 0.0 => Ok(points / worth),
            (None, None) if owes_a_score => Err(msg!(checker_score_required)),
            (None, None) => Ok(f64::from(accepted)),
            (Some(_), Some(_)) => Err(msg!(checker_two_scores)),
            _ if !accepted => Err(msg!(checker_score_with_rejection)),
            // A sample scores nothing, whatever it is given.
            _ if worth == 0.0 => Ok(1.0),
            _ if scale == Scale::PassFail => Err(msg!(checker_score_in_pass_fail)),
            (Some(number), None) => Ok(credit::share_of(self.tool, number)),
            (None, Some(multiplier)) => Ok(multiplier),
        }
    }
}

/// The first word as a number, or else that word.
fn first_number(text: &str) -> Result<f64, String> {
    let word = text.split_whitespace().next().unwrap_or_default();
    word.parse().map_err(|_| text::clip(word, 40))
}

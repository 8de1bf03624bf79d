//! A student's feedback as plain text, for platforms that cannot show a page.
//!
//! [`Audience`] decides what it shows of each test, as it does for the page.

use super::diff::{self, Side};
use super::gradebook;
use super::pages::{Audience, Reveal};
use crate::base::{text, units};
use crate::message::{Message, ToArgument, msg};
use crate::results::{Class, ClassProblem, Comment, Judgement, Mark, Row, TestResult};

/// All that one student is told.
pub fn feedback(class: &Class, row: &Row, reveal: Reveal) -> String {
    let mut letter = Letter::default();
    letter.line(msg!(plain_heading, title = class.title, student = row.student.label()));
    letter.total(class, row);
    for (problem, result) in judged(class, row) {
        letter.line(Message::verbatim(""));
        letter.mark(problem, result);
        letter.evidence(problem, result, reveal);
    }
    letter.text()
}

/// The lines that account for a student's marks, without anything of the tests.
pub fn summary(class: &Class, row: &Row) -> Vec<String> {
    let mut letter = Letter::default();
    letter.total(class, row);
    judged(class, row).for_each(|(problem, result)| letter.mark(problem, result));
    letter.0
}

/// What one student is told of one problem.
pub fn of_problem(problem: &ClassProblem, result: &Judgement) -> String {
    let mut letter = Letter::default();
    letter.mark(problem, result);
    letter.evidence(problem, result, Reveal::Samples);
    letter.text()
}

fn judged<'a>(class: &'a Class, row: &'a Row) -> impl Iterator<Item = (&'a ClassProblem, &'a Judgement)> {
    class.problems.iter().zip(&row.results).filter_map(|(problem, result)| Some((problem, (*result)?)))
}

#[derive(Default)]
struct Letter(Vec<String>);

impl Letter {
    fn total(&mut self, class: &Class, row: &Row) {
        self.labelled(msg!(plain_total), out_of(row.total(), class.max_score()));
        row.student.adjustments.iter().for_each(|own| self.line(gradebook::adjustment(own)));
    }

    fn mark(&mut self, problem: &ClassProblem, result: &Judgement) {
        let mut mark = out_of(result.mark(), result.full_marks());
        if let Some(verdict) = result.verdict.filter(|_| result.score.is_some()) {
            mark = msg!(plain_verdict, mark, verdict = verdict.code(), meaning = verdict.meaning());
        }
        self.labelled(problem.title.as_ref().unwrap_or(&problem.slug), mark);
        if result.mark().points().is_none() {
            return;
        }

        if let Some(score) = result.score.filter(|&score| Mark::of_points(score) != result.mark()) {
            self.labelled(msg!(plain_score), units::points(score));
        }
        for deduction in &result.deductions {
            self.line(deduction.title());
            self.0
                .extend(deduction.reasons.iter().map(|own| indented(&own.with_place().worded_for_student())));
        }
        gradebook::timing(result).into_iter().for_each(|remark| self.line(remark));
        result.manual_points().iter().for_each(|part| self.line(gradebook::manual_points(part)));
        result.adjustments().iter().for_each(|own| self.line(gradebook::adjustment(own)));
        result.comments().iter().for_each(|comment| self.comment(comment));
    }

    fn comment(&mut self, comment: &Comment) {
        let mut text = Message::verbatim(&comment.text);
        if let Some(points) = comment.points {
            text = msg!(plain_comment_points, text, points = gradebook::signed(points));
        }
        if comment.outdated {
            text = msg!(plain_comment_outdated, text);
        }
        let place =
            comment.place.as_ref().map(|own| msg!(plain_comment_on_line, file = own.file, line = own.line));
        self.labelled(place.unwrap_or_else(|| msg!(plain_comment)), text);
    }

    fn evidence(&mut self, problem: &ClassProblem, result: &Judgement, reveal: Reveal) {
        result.hints.iter().for_each(|hint| self.labelled(msg!(plain_hint), hint));
        if let Some(explanation) = &result.explanation {
            explanation.causes.iter().for_each(|cause| self.labelled(msg!(plain_cause), cause));
            if let Some(example) = &explanation.counterexample {
                self.block(msg!(plain_counterexample), Some(&example.input));
                self.block(msg!(plain_arguments), example.command.as_ref());
                self.block(msg!(plain_expected), Some(&example.expected));
                self.block(msg!(plain_output), Some(&example.got));
            }
        }
        self.block(
            msg!(plain_compiler),
            result.compiler_output.as_ref().or(result.compiler_warnings.as_ref()),
        );
        for group in &result.groups {
            self.labelled(&group.name, out_of(Mark::of_points(group.score), group.max_score));
        }
        if result.tests.is_empty() {
            return;
        }

        let verdicts: Vec<&str> = result.tests.iter().map(|test| test.verdict.code()).collect();
        self.labelled(msg!(plain_tests), verdicts.join(" "));
        let audience = Audience::Student(reveal);
        for (number, test) in (1..).zip(&result.tests).filter(|(_, test)| test.verdict.is_failure()) {
            if audience.sees_in_full(test) {
                self.test(number, test, problem, audience);
            } else if test.title.is_some() || test.hint.is_some() {
                self.labelled(name_of(number, test), test.verdict.meaning());
            }
            test.hint.iter().for_each(|hint| self.labelled(msg!(plain_hint), hint));
        }
        if !audience.sees_hidden_tests() && result.tests.iter().any(|test| !test.sample) {
            self.line(msg!(plain_hidden));
        }
    }

    fn test(&mut self, number: usize, test: &TestResult, problem: &ClassProblem, audience: Audience) {
        let reason = audience.message_of(test).unwrap_or_else(|| test.verdict.meaning().worded());
        self.labelled(name_of(number, test), reason);
        let sample = problem.tests.iter().find(|own| own.name == test.name);
        let evidence = test.evidence.as_deref().cloned().unwrap_or_default();
        self.block(
            msg!(plain_arguments),
            sample.and_then(|own| own.command.as_ref()).or(evidence.command.as_ref()),
        );
        self.block(msg!(plain_input), sample.and_then(|own| own.input.as_ref()).or(evidence.input.as_ref()));
        self.block(
            msg!(plain_expected),
            sample.and_then(|own| own.answer.as_ref()).or(evidence.answer.as_ref()),
        );
        self.block(msg!(plain_output), evidence.output.as_ref());
        let difference =
            evidence.difference.as_ref().map(|own| diff::lines(own).iter().map(diff_line).collect());
        self.block(msg!(plain_difference), difference.as_ref());
        self.block(msg!(plain_dialogue), evidence.dialogue.as_ref());
        self.block(msg!(plain_stderr), evidence.stderr.as_ref());
    }

    fn line(&mut self, message: Message) {
        self.0.push(text::printable(message.worded_for_student().trim_end()));
    }

    fn labelled(&mut self, label: impl ToArgument, text: impl ToArgument) {
        self.line(msg!(plain_labelled, label, text));
    }

    fn block(&mut self, title: Message, body: Option<&String>) {
        let Some(body) = body else { return };
        self.labelled(title, "");
        self.0.extend(text::printable(body).lines().map(indented));
    }

    fn text(&self) -> String {
        self.0.join("\n") + "\n"
    }
}

fn name_of(number: usize, test: &TestResult) -> Message {
    test.title.as_ref().map_or(msg!(plain_test, number), |title| msg!(plain_titled_test, number, title))
}

fn indented(line: &str) -> String {
    format!("    {}", text::printable(line))
}

fn out_of(mark: Mark, most: f64) -> Message {
    let most = units::points(most);
    mark.points().map_or(mark.in_words(), |points| msg!(plain_out_of, points = units::points(points), most))
}

fn diff_line(line: &diff::Line) -> String {
    let sign = match line.side {
        Side::Expected => '-',
        Side::Got => '+',
        Side::Both => ' ',
    };
    format!("{sign} {}\n", line.pieces.iter().map(|(_, piece)| piece.as_str()).collect::<String>())
}

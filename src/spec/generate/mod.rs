//! Makes inputs from a description.
//!
//! A plan wishes for each value; `solve` moves a wish to the nearest value that the rules accept; a
//! round that gets stuck is tried again with more chance in it; and an attempt that gets stuck
//! makes way for one with a looser plan. All work is counted, so an impossible description ends in
//! an error. No floating point and no hash order is used: the result is the same everywhere.

mod budget;
mod edges;
mod plan;
mod random;
mod recipe;
mod solve;
mod walk;
mod wish;

pub use plan::Style;

use super::expr::Int;
use super::model::{Model, Target};
use super::validate;
use super::write::Writer;
use plan::Plan;
use random::Random;
use walk::{Stop, Walker};

const MOST_BYTES: usize = 64 << 20;
const ATTEMPTS: usize = 64;
/// After this many steps in failed attempts, only small inputs are tried.
const PATIENCE: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error(
        "found no input that meets the description (last obstacle: {0}); \
         if its rules can all hold, use a generator program"
    )]
    Unsatisfied(String),
    #[error("found no valid input with {0}")]
    Unreached(String),
}

pub fn input(model: &Model, seed: u64, style: Style) -> Result<String, GenerateError> {
    let bound = match style {
        Style::Bound(position) => {
            let bound = model.bounds().into_iter().nth(position).map(|bound| (position, bound));
            Some(bound.ok_or_else(|| GenerateError::Unreached(format!("bound {position}")))?)
        }
        _ => None,
    };
    let pin = bound.as_ref().map(|(_, bound)| bound.target);
    let mut random = Random::new(seed);
    let mut caps = vec![Int::MAX; model.vars.len()];
    let mut obstacle = Some(String::new());
    let mut wasted = 0;
    for attempt in 0..ATTEMPTS {
        if wasted > 5 * PATIENCE {
            break;
        }
        if wasted > PATIENCE {
            lower_caps(model, pin, &mut caps, |_| Some(50));
        }
        let plan = Plan::new(model, style, pin, attempt, &mut random);
        let mut walker = Walker::new(model, plan, pin, &caps, random.next());
        let outcome = walker.nodes(&model.body);
        wasted += walker.steps;
        let failure = match outcome {
            Ok(()) => match validate::stream(model, &mut walker.text.as_bytes()) {
                Ok(Ok(valid)) if bound.as_ref().is_none_or(|(at, _)| valid.reached.contains(at)) => {
                    return Ok(walker.text);
                }
                Ok(Err(error)) => Some(error.message),
                _ => None,
            },
            Err(Stop::Stuck(reason)) => Some(reason),
            Err(Stop::Tired) => Some("the search gave up".to_owned()),
            Err(Stop::TooLong { times }) => {
                let mut shorter = walker.shorter_size(times);
                lower_caps(model, pin, &mut caps, |var| shorter.take_if(|s| s.0 == var).map(|s| s.1));
                Some(format!("the input would pass {} MiB", MOST_BYTES >> 20))
            }
        };
        // Once some input was valid, only the bound is in doubt.
        obstacle = obstacle.and(failure);
    }
    Err(match (bound, obstacle) {
        (Some((_, bound)), None) => GenerateError::Unreached(bound.label),
        (Some((_, bound)), _) if input(model, seed, Style::Tiny).is_ok() => {
            GenerateError::Unreached(bound.label)
        }
        (_, obstacle) => GenerateError::Unsatisfied(obstacle.unwrap_or_default()),
    })
}

fn lower_caps(
    model: &Model,
    pin: Option<Target>,
    caps: &mut [Int],
    mut cap: impl FnMut(usize) -> Option<Int>,
) {
    for (var, is_size) in model.sizes().into_iter().enumerate() {
        if is_size && !walk::is_pinned(pin, var) {
            caps[var] = caps[var].min(cap(var).unwrap_or(Int::MAX));
        }
    }
}

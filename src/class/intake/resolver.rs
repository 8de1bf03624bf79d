//! The one place where candidates are weighed. Rules only offer them, each with its reason.

/// What the evidence settles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick<T, R> {
    Nothing,
    One(T, R),
    /// Equally well founded, so that the teacher must decide.
    Tie(Vec<T>, R),
}

/// A reason for a candidate. Reasons of equal weight cannot overrule each other.
pub trait Reason: Clone {
    type Weight: Ord;

    fn weight(&self) -> Self::Weight;
}

/// The candidate with the weightiest reason. The order of the offers decides nothing.
pub fn pick<T: Ord + Clone, R: Reason>(offers: &[(T, R)]) -> Pick<T, R> {
    let Some((_, best)) = offers.iter().max_by_key(|(_, reason)| reason.weight()) else {
        return Pick::Nothing;
    };
    let leading = offers.iter().filter(|(_, reason)| reason.weight() == best.weight());
    let mut candidates: Vec<T> = leading.map(|(candidate, _)| candidate.clone()).collect();
    candidates.sort();
    candidates.dedup();
    match candidates.len() {
        1 => Pick::One(candidates.remove(0), best.clone()),
        _ => Pick::Tie(candidates, best.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Reason for u8 {
        type Weight = u8;

        fn weight(&self) -> u8 {
            *self
        }
    }

    #[test]
    fn only_a_weightier_reason_decides() {
        assert_eq!(pick::<char, u8>(&[]), Pick::Nothing);
        assert_eq!(pick(&[('a', 1), ('b', 2), ('b', 2), ('c', 0)]), Pick::One('b', 2));
        assert_eq!(pick(&[('c', 2), ('b', 1), ('a', 2)]), Pick::Tie(vec!['a', 'c'], 2));
    }
}

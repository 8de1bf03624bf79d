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

    /// A weight, and a name that has none.
    impl Reason for (u8, &str) {
        type Weight = u8;

        fn weight(&self) -> u8 {
            self.0
        }
    }

    #[test]
    fn only_a_weightier_reason_decides() {
        assert_eq!(pick::<char, (u8, &str)>(&[]), Pick::Nothing);
        let offers = [('a', (1, "folder")), ('b', (2, "name")), ('a', (1, "number")), ('c', (0, "default"))];
        assert_eq!(pick(&offers), Pick::One('b', (2, "name")));
    }

    #[test]
    fn one_candidate_offered_twice_is_no_tie() {
        assert!(matches!(pick(&[('b', (2, "name")), ('b', (2, "folder"))]), Pick::One('b', (2, _))));
    }

    #[test]
    fn equal_weights_tie_in_any_order_and_however_many_offers_each_has() {
        let mut offers =
            [('c', (2, "name")), ('b', (1, "number")), ('a', (2, "folder")), ('c', (2, "helper"))];
        for _ in 0..offers.len() {
            offers.rotate_left(1);
            let Pick::Tie(tied, (weight, _)) = pick(&offers) else { panic!("no tie in {offers:?}") };
            assert_eq!((tied, weight), (vec!['a', 'c'], 2));
        }
    }
}

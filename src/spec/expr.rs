//! Expressions over the values read so far.
//!
//! Everything is an integer: a real is counted in units of its last decimal, a truth is 0 or 1 and
//! a word is its hash. So arithmetic is exact, and the same on every machine.

use crate::message::{Message, msg};

pub type Int = i128;
/// A variable, by its place in the description.
pub type VarId = usize;
/// The counter of `all(i in 1..n: ...)` and the like, or the position of a loop's round.
pub type CounterId = usize;

/// No value or bound lies beyond this, so that the difference of any two fits an `Int`.
pub const LARGEST: Int = 10_i128.pow(37);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// With this many decimals.
    Number(u32),
    Truth,
    Word,
    /// One letter of a word, by its code.
    Letter,
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub of: Type,
}

/// What is known of one variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub value: Int,
    pub previous: Int,
    /// How many values were read since the loop round the variable began, counted up to 2.
    pub reads: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArithmeticFault {
    Overflow,
    DivisionByZero,
    NegativeExponent,
    NoPrevious,
    NoElement,
    NegativeFactorial,
    PrimeTooLarge,
    TooMuchWork,
    TooManyWays,
}

impl ArithmeticFault {
    #[cold]
    pub fn to_message(self) -> Message {
        match self {
            Self::Overflow => msg!(spec_overflow),
            Self::DivisionByZero => msg!(spec_division_by_zero),
            Self::NegativeExponent => msg!(spec_negative_exponent),
            Self::NoPrevious => msg!(spec_no_previous),
            Self::NoElement => msg!(spec_no_element),
            Self::NegativeFactorial => msg!(spec_negative_factorial),
            Self::PrimeTooLarge => msg!(spec_prime_too_large),
            Self::TooManyWays => msg!(spec_too_many_ways),
            Self::TooMuchWork => msg!(spec_too_much_work),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Const(Int),
    Var(VarId),
    Previous(VarId),
    /// The entry at the position that a list variable holds.
    Table(Box<Expr>, Vec<Int>),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Counter(CounterId),
    Element(Box<Element>),
    /// Whether a value is in the set that a variable gathers.
    Member(Box<Expr>, VarId),
    Over(Box<Over>),
    /// A condition, the value if it holds, and the value otherwise.
    If(Box<[Expr; 3]>),
    Prime(Box<Expr>),
    Factorial(Box<Expr>),
    Reaches(Box<Route>),
}

/// `a[i]`, `g[i][j]` or a word's letter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The variable that gathers the elements.
    pub kept: VarId,
    pub indices: Vec<Expr>,
    pub is_letter: bool,
    /// As in `a[i-1]`: where there is none, the rule passes, as it does with `prev`.
    pub is_neighbour: bool,
    pub text: String,
}

/// The values of `body` for each value of a counter, joined by `op`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Over {
    pub op: Op,
    pub counter: CounterId,
    pub low: Expr,
    pub high: Expr,
    pub body: Expr,
}

/// Whether directed edges lead from `start` to `goal`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The variables that gather the two ends of the edges.
    pub edges: [VarId; 2],
    pub start: Expr,
    pub goal: Expr,
}

impl Op {
    /// The result of joining no values at all.
    pub fn of_nothing(self) -> Int {
        match self {
            Op::And => 1,
            Op::Min => LARGEST,
            Op::Max => -LARGEST,
            _ => 0,
        }
    }

    #[inline(always)]
    pub fn apply(self, a: Int, b: Int) -> Result<Int, ArithmeticFault> {
        let result = match self {
            Op::Divide | Op::Remainder if b == 0 => return Err(ArithmeticFault::DivisionByZero),
            Op::Power if b < 0 => return Err(ArithmeticFault::NegativeExponent),
            Op::Add => a.checked_add(b),
            Op::Subtract => a.checked_sub(b),
            Op::Multiply => a.checked_mul(b),
            Op::Divide => divide(a, b).map(|(quotient, _)| quotient),
            Op::Remainder => divide(a, b).map(|(_, remainder)| remainder),
            Op::Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
            Op::Min => Some(a.min(b)),
            Op::Max => Some(a.max(b)),
            Op::Gcd => Int::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
            Op::Equal => Some((a == b).into()),
            Op::Unequal => Some((a != b).into()),
            Op::Less => Some((a < b).into()),
            Op::AtMost => Some((a <= b).into()),
            Op::And => Some((a != 0 && b != 0).into()),
            Op::Or => Some((a != 0 || b != 0).into()),
        };
        result.ok_or(ArithmeticFault::Overflow)
    }
}

/// The quotient rounded down, and the remainder that goes with it.
fn divide(a: Int, b: Int) -> Option<(Int, Int)> {
    let quotient = a.checked_div(b)?;
    let remainder = a - quotient * b;
    Some(if remainder != 0 && (remainder < 0) != (b < 0) {
        (quotient - 1, remainder + b)
    } else {
        (quotient, remainder)
    })
}

pub(super) fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Expr {
    /// Joins two expressions, working out the result at once where both are constant.
    pub fn binary(op: Op, left: Expr, right: Expr) -> Result<Expr, ArithmeticFault> {
        Ok(match (&left, &right) {
            (Expr::Const(a), Expr::Const(b)) => Expr::Const(op.apply(*a, *b)?),
            _ => Expr::Binary(op, Box::new(left), Box::new(right)),
        })
    }

    /// Calls `visit` on each expression that this one is directly made of.
    pub fn for_each_part<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Previous(_) | Expr::Counter(_) => {}
            Expr::Table(inner, _) | Expr::Member(inner, _) => visit(inner),
            Expr::Abs(inner) | Expr::Not(inner) | Expr::Prime(inner) | Expr::Factorial(inner) => visit(inner),
            Expr::Binary(_, left, right) => [&**left, right].into_iter().for_each(visit),
            Expr::Element(element) => element.indices.iter().for_each(visit),
            Expr::Over(over) => [&over.low, &over.high, &over.body].into_iter().for_each(visit),
            Expr::If(parts) => parts.iter().for_each(visit),
            Expr::Reaches(route) => [&route.start, &route.goal].into_iter().for_each(visit),
        }
    }

    /// Puts in place of each part what `change` gives for it, if anything.
    pub fn replace(&mut self, change: &mut dyn FnMut(&Expr) -> Option<Expr>) {
        if let Some(changed) = change(self) {
            *self = changed;
            return;
        }
        let parts: Vec<&mut Expr> = match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Previous(_) | Expr::Counter(_) => Vec::new(),
            Expr::Table(inner, _) | Expr::Member(inner, _) => vec![inner],
            Expr::Abs(inner) | Expr::Not(inner) | Expr::Prime(inner) | Expr::Factorial(inner) => vec![inner],
            Expr::Binary(_, left, right) => vec![left, right],
            Expr::Element(element) => element.indices.iter_mut().collect(),
            Expr::Over(over) => vec![&mut over.low, &mut over.high, &mut over.body],
            Expr::If(parts) => parts.iter_mut().collect(),
            Expr::Reaches(route) => vec![&mut route.start, &mut route.goal],
        };
        parts.into_iter().for_each(|part| part.replace(change));
    }

    /// Calls `visit` on this expression and all its parts, from left to right.
    pub fn walk<'e>(&'e self, visit: &mut dyn FnMut(&'e Expr)) {
        visit(self);
        self.for_each_part(&mut |part| part.walk(visit));
    }

    /// Whether it or any of its parts is such.
    pub fn has(&self, is_such: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= is_such(part));
        found
    }

    /// Whether it may have no value, for want of a previous round or a neighbour.
    pub fn may_pass(&self) -> bool {
        self.has(|part| match part {
            Expr::Element(element) => element.is_neighbour,
            _ => matches!(part, Expr::Previous(_)),
        })
    }

    /// Whether it needs more than the latest values of variables.
    pub fn looks_back(&self) -> bool {
        use Expr::*;
        self.has(|part| matches!(part, Previous(_) | Counter(_) | Element(_) | Member(..) | Reaches(_)))
    }

    /// Splits `i+1` or `i-1` into `i` and the constant.
    pub fn shifted(&self) -> (&Expr, Int) {
        let Expr::Binary(op, left, right) = self else { return (self, 0) };
        match (op, &**left, &**right) {
            (Op::Add, base, Expr::Const(by)) | (Op::Add, Expr::Const(by), base) => (base, *by),
            (Op::Subtract, base, Expr::Const(by)) => (base, by.saturating_neg()),
            _ => (self, 0),
        }
    }

    /// The variables that the expression reads, each once.
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.walk(&mut |part| {
            let own = match part {
                Expr::Var(var) | Expr::Previous(var) | Expr::Member(_, var) => std::slice::from_ref(var),
                Expr::Element(element) => std::slice::from_ref(&element.kept),
                Expr::Reaches(route) => &route.edges,
                _ => &[],
            };
            for var in own {
                if !vars.contains(var) {
                    vars.push(*var);
                }
            }
        });
        vars
    }
}

/// The number that stands for a word in comparisons.
pub fn word_identity(word: &[u8]) -> Int {
    let mut bytes = [0; 16];
    bytes.copy_from_slice(&blake3::hash(word).as_bytes()[..16]);
    Int::from_le_bytes(bytes)
}

/// Appends `units` of `10^-most` as a decimal with between `fewest` and `most` decimals.
pub fn push_decimal(text: &mut String, units: Int, fewest: u32, most: u32) {
    use std::fmt::Write;
    // Writing to a string cannot fail.
    let _ = match i64::try_from(units) {
        Ok(small) if most == 0 => write!(text, "{small}"),
        _ => {
            let digits = format!("{:01$}", units.unsigned_abs(), most as usize + 1);
            let (whole, fraction) = digits.split_at(digits.len() - most as usize);
            let kept = fraction.trim_end_matches('0').len().max(fewest as usize);
            let sign = if units < 0 { "-" } else { "" };
            let point = if kept > 0 { "." } else { "" };
            write!(text, "{sign}{whole}{point}{}", &fraction[..kept])
        }
    };
}

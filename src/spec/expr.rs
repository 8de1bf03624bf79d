//! Expressions over the values read so far.
//!
//! Everything is an integer: a real is counted in units of its last decimal, a truth is 0 or 1 and
//! a word is its hash. So arithmetic is exact, and the same on every machine.

use crate::message::{Message, msg};

pub type Int = i128;
/// A variable, by its place in the description.
pub type VarId = usize;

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
}

impl ArithmeticFault {
    #[cold]
    pub fn to_message(self) -> Message {
        match self {
            Self::Overflow => msg!(spec_overflow),
            Self::DivisionByZero => msg!(spec_division_by_zero),
            Self::NegativeExponent => msg!(spec_negative_exponent),
            Self::NoPrevious => msg!(spec_no_previous),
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
}

impl Op {
    #[inline(always)]
    fn apply(self, a: Int, b: Int) -> Result<Int, ArithmeticFault> {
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

fn gcd(mut a: u128, mut b: u128) -> u128 {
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

    #[inline(always)]
    pub fn eval(&self, cells: &[Cell]) -> Result<Int, ArithmeticFault> {
        match self {
            Expr::Const(value) => Ok(*value),
            Expr::Var(var) => Ok(cells[*var].value),
            Expr::Table(position, entries) => {
                let entry = entries.get(position.eval_leaf(cells)? as usize);
                entry.copied().ok_or(ArithmeticFault::Overflow)
            }
            _ => self.eval_compound(cells),
        }
    }

    #[inline(always)]
    fn eval_leaf(&self, cells: &[Cell]) -> Result<Int, ArithmeticFault> {
        match self {
            Expr::Var(var) => Ok(cells[*var].value),
            Expr::Previous(var) if cells[*var].reads < 2 => Err(ArithmeticFault::NoPrevious),
            Expr::Previous(var) => Ok(cells[*var].previous),
            _ => self.eval_compound(cells),
        }
    }

    fn eval_compound(&self, cells: &[Cell]) -> Result<Int, ArithmeticFault> {
        match self {
            Expr::Const(_) | Expr::Table(..) => self.eval(cells),
            Expr::Var(_) | Expr::Previous(_) => self.eval_leaf(cells),
            Expr::Abs(inner) => inner.eval(cells)?.checked_abs().ok_or(ArithmeticFault::Overflow),
            Expr::Not(inner) => Ok((inner.eval(cells)? == 0).into()),
            Expr::Binary(op, left, right) => match (op, left.eval(cells)?) {
                (Op::And, 0) => Ok(0),
                (Op::Or, 1) => Ok(1),
                (op, left) => op.apply(left, right.eval(cells)?),
            },
        }
    }

    /// How far a condition is from holding: 0 when it holds. It guides the generator's search.
    pub fn distance(&self, cells: &[Cell]) -> u128 {
        let gap = |a: &Expr, b: &Expr| Some(a.eval(cells).ok()?.abs_diff(b.eval(cells).ok()?));
        match (self.eval(cells), self) {
            (Ok(1) | Err(ArithmeticFault::NoPrevious), _) => 0,
            (_, Expr::Binary(Op::And, a, b)) => a.distance(cells).saturating_add(b.distance(cells)).max(1),
            (_, Expr::Binary(Op::Or, a, b)) => a.distance(cells).min(b.distance(cells)).max(1),
            (_, Expr::Binary(Op::Equal | Op::AtMost | Op::Less, a, b)) => {
                gap(a, b).unwrap_or(u128::MAX).saturating_add(1)
            }
            _ => 1,
        }
    }

    /// Calls `visit` on this expression and all its parts, from left to right.
    pub fn walk(&self, visit: &mut impl FnMut(&Expr)) {
        visit(self);
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Previous(_) => {}
            Expr::Table(inner, _) | Expr::Abs(inner) | Expr::Not(inner) => inner.walk(visit),
            Expr::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
        }
    }

    /// The variables that the expression reads, each once.
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.walk(&mut |part| match part {
            Expr::Var(var) | Expr::Previous(var) if !vars.contains(var) => vars.push(*var),
            _ => {}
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

//! The functions that an expression may call.

use super::Parser;
use super::cursor::{Cursor, ParseResult};
use super::expression::{Type, Typed, arithmetic};
use super::scope::KnownAt;
use crate::message::msg;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::{VarId, VarKind};

impl Parser<'_> {
    /// Reads the arguments of `name`, up to the closing bracket.
    pub(super) fn call(&mut self, at: Cursor, name: &str, line: &mut Cursor) -> ParseResult<Typed> {
        match name {
            "min" => self.fold(line, Op::Min),
            "max" => self.fold(line, Op::Max),
            "gcd" => self.fold(line, Op::Gcd),
            "abs" => {
                let inner = self.expression(line)?;
                let of = Type::Number(inner.scale(at)?);
                Ok(Typed { expr: Expr::Abs(Box::new(inner.expr)), of })
            }
            "len" => Ok(Typed::integer(Expr::Var(self.word_argument(line)?))),
            "count" => self.count(at, line),
            "sum" => self.total(at, line),
            "prev" => {
                let inner = self.expression(line)?;
                Ok(Typed { expr: self.previous(at, inner.expr)?, of: inner.of })
            }
            _ if super::rules::SHAPES.contains(&name) => Err(at.error(msg!(spec_shape_not_alone, name))),
            _ => Err(at.error(msg!(spec_unknown_function, name))),
        }
    }

    fn fold(&mut self, line: &mut Cursor, op: Op) -> ParseResult<Typed> {
        let at = *line;
        let mut result = self.expression(line)?;
        line.expect(",")?;
        loop {
            result = arithmetic(at, op, result, self.expression(line)?)?;
            if !line.eat(",") {
                return Ok(result);
            }
        }
    }

    fn word_argument(&mut self, line: &mut Cursor) -> ParseResult<VarId> {
        let at = *line;
        let name = line.name().ok_or_else(|| at.expected(msg!(spec_want_word_name)))?;
        let var = self.lookup(at, name)?;
        match self.model.vars[var].kind {
            VarKind::Word(_) => Ok(var),
            _ => Err(at.error(msg!(spec_not_a_word, name))),
        }
    }

    fn count(&mut self, at: Cursor, line: &mut Cursor) -> ParseResult<Typed> {
        let of = self.word_argument(line)?;
        line.expect(",")?;
        let text = line.quoted()?.ok_or_else(|| line.expected(msg!(spec_want_quoted_letters)))?;
        let var = &self.model.vars[of];
        let mut letters = text.as_bytes().to_vec();
        letters.sort_unstable();
        letters.dedup();
        if let VarKind::Word(alphabet) = &var.kind
            && !letters.iter().all(|letter| alphabet.letters.contains(letter))
        {
            return Err(at.error(msg!(spec_counted_letter_outside, text, alphabet = alphabet.text)));
        }
        let name = format!("count({}, \"{text}\")", var.name);
        let count = self.derive(at, name, VarKind::Count { of, letters }, of)?;
        Ok(Typed::integer(Expr::Var(count)))
    }

    /// A sum runs over all that the current block holds of its term. Where that is one value, it
    /// runs over the rounds of the loop round the block.
    fn total(&mut self, at: Cursor, line: &mut Cursor) -> ParseResult<Typed> {
        let start = *line;
        let term = self.expression(line)?;
        let scale = term.scale(start)?;
        let vars = term.expr.vars();
        if vars.iter().any(|&var| matches!(self.moment(var), KnownAt::End(_))) {
            return Err(at.error(msg!(spec_sum_in_sum)));
        }
        let not_repeated = || at.error(msg!(spec_sum_needs_loop));
        let of = self.model.source(self.last_known(start, &vars)?.ok_or_else(not_repeated)?);
        let loops: Vec<_> = self.model.loops(self.model.vars[of].block).collect();
        let inner = loops.iter().rfind(|&&block| !self.model.encloses(block, self.block));
        let over = *inner.or(loops.first()).ok_or_else(not_repeated)?;
        let name = format!("sum({})", line.since(start));
        let sum = self.derive(at, name, VarKind::Sum { of, over, term: term.expr, scale }, of)?;
        Ok(Typed { expr: Expr::Var(sum), of: Type::Number(scale) })
    }

    fn previous(&self, at: Cursor, expr: Expr) -> ParseResult<Expr> {
        match expr {
            Expr::Table(position, entries) => {
                Ok(Expr::Table(Box::new(self.previous(at, *position)?), entries))
            }
            Expr::Var(var)
                if matches!(self.moment(var), KnownAt::Read(_))
                    && self.model.loops(self.model.vars[var].block).next().is_some() =>
            {
                Ok(Expr::Previous(var))
            }
            _ => Err(at.error(msg!(spec_prev_needs_loop))),
        }
    }
}

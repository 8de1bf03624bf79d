//! A line of the input: fixed words, and fields such as `a[n]: 1..10^9 distinct`.

use super::Parser;
use super::cursor::{Cursor, ParseResult};
use super::expression::{MOST_DECIMALS, Type, Typed, join};
use crate::message::msg;
use crate::spec::expr::{Expr, Int, Op};
use crate::spec::model::{Alphabet, Node, Order, Range, Side, Unique, VarId, VarKind, Written};

const DEFAULT_DECIMALS: u32 = 6;

/// The two ends of a range as written, before the number of decimals is settled.
pub struct Ends<'t>([(Typed, String); 2], Cursor<'t>);

impl Ends<'_> {
    fn scale(&self) -> ParseResult<u32> {
        Ok(self.0[0].0.scale(self.1)?.max(self.0[1].0.scale(self.1)?))
    }

    /// The range in units of `10^-scale`, rounded inwards.
    pub fn in_units(self, scale: u32) -> ParseResult<Range> {
        let Ends([low, high], at) = self;
        let end = |(end, text): (Typed, String), side| {
            let Some(excess @ 1..) = end.scale(at)?.checked_sub(scale) else {
                return Ok(Written { expr: end.rescaled(at, scale)?, text });
            };
            let unit = Int::pow(10, excess);
            let up = Expr::Const(if side == Side::Low { unit - 1 } else { 0 });
            let expr = join(at, Op::Divide, join(at, Op::Add, end.expr, up)?, Expr::Const(unit))?;
            Ok(Written { expr, text })
        };
        let range = Range { low: end(low, Side::Low)?, high: end(high, Side::High)? };
        match (&range.low.expr, &range.high.expr) {
            (Expr::Const(low), Expr::Const(high)) if low > high => Err(at.error(msg!(spec_range_backwards))),
            _ => Ok(range),
        }
    }
}

impl Parser<'_> {
    pub(super) fn ends<'c>(&mut self, line: &mut Cursor<'c>) -> ParseResult<Ends<'c>> {
        let start = *line;
        let mut end = |line: &mut Cursor| {
            let at = *line;
            let end = self.sum(line)?;
            self.ensure_known(at, &end.expr)?;
            ParseResult::Ok((end, line.since(at)))
        };
        let low = end(line)?;
        if line.eat("..=") || line.eat("..") {
            return Ok(Ends([low, end(line)?], start));
        }
        // As subtractions, `1-100` and `1-n` would be one value each. `10-k` may well be meant.
        let unsigned = low.1.trim_start_matches('-');
        if let Some((first, _)) = unsigned.split_once('-')
            && let Ok(first) = first.trim().parse::<f64>()
            && (first <= 1.0 || matches!(low.0.expr, Expr::Const(_)))
        {
            return Err(start.error(msg!(spec_range_with_dash, written = low.1)));
        }
        Ok(Ends([low.clone(), low], start))
    }

    pub(super) fn whole_range(&mut self, line: &mut Cursor) -> ParseResult<Range> {
        let start = *line;
        let ends = self.ends(line)?;
        if ends.0.iter().any(|(end, _)| end.of != Type::Number(0)) {
            return Err(start.error(msg!(spec_count_not_whole)));
        }
        ends.in_units(0)
    }

    pub(super) fn fields(&mut self, mut line: Cursor) -> ParseResult<Vec<Node>> {
        let mut nodes = Vec::new();
        while !line.at_end() {
            let start = line;
            if let Some(text) = line.quoted()? {
                let words = start.short(text)?.split_whitespace();
                nodes.extend(words.map(|word| Node::Literal(word.to_owned())));
                continue;
            }
            let (node, var, dimensions) = self.field(&mut line)?;
            let is_alone = nodes.is_empty() && line.at_end();
            if dimensions == 2 && !is_alone {
                return Err(start.error(msg!(spec_grid_not_alone)));
            }
            if self.model.vars[var].may_hold_spaces() && (dimensions > 0 || !line.at_end()) {
                return Err(start.error(msg!(spec_spaced_word_not_last)));
            }
            nodes.push(node);
            if dimensions == 2 {
                return Ok(nodes);
            }
            line.eat(",");
        }
        nodes.push(Node::EndLine);
        Ok(nodes)
    }

    fn field(&mut self, line: &mut Cursor) -> ParseResult<(Node, VarId, usize)> {
        let start = *line;
        let name = line.name().ok_or_else(|| start.expected(msg!(spec_want_field)))?;
        let mut dimensions = Vec::new();
        while dimensions.len() < 2 && line.eat("[") {
            let block = self.open_loop(line, false)?;
            self.model.blocks[block].is_array = true;
            dimensions.push(block);
            line.expect("]")?;
        }
        if !line.eat(":") {
            let keywords = ["repeat", "require", "distinct", "sorted", "descending", "permutation"];
            return Err(match keywords.iter().find(|k| strsim::damerau_levenshtein(k, name) <= 2) {
                Some(keyword) if *keyword != name => start.error(msg!(spec_unknown_keyword, name, keyword)),
                _ => line.expected(msg!(spec_want_colon_and_range, name)),
            });
        }
        let (kind, range) = self.domain(line)?;
        let var = self.declare(start, name, kind)?;
        self.model.vars[var].ranges.push(range);
        self.modifiers(line, var)?;
        let mut node = Node::Read(var);
        for (depth, &block) in dimensions.iter().rev().enumerate() {
            let body = if depth == 0 { vec![node] } else { vec![node, Node::EndLine] };
            node = Node::Loop(block, body);
            self.close_block();
        }
        Ok((node, var, dimensions.len()))
    }

    fn domain(&mut self, line: &mut Cursor) -> ParseResult<(VarKind, Range)> {
        if line.rest().starts_with('[') {
            let (alphabet, length) = self.word(line)?;
            return Ok((VarKind::Word(alphabet), length));
        }
        if line.at_list() {
            let words = line.list()?;
            let end = |at: usize| Written { expr: Expr::Const(at as Int), text: words[at].clone() };
            let range = Range { low: end(0), high: end(words.len() - 1) };
            return Ok((VarKind::List(words), range));
        }
        let ends = self.ends(line)?;
        let (fewest, most) = match ends.scale()? {
            _ if line.keyword("decimals") => self.decimals(line)?,
            0 => (0, 0),
            scale => (0, scale.clamp(DEFAULT_DECIMALS, MOST_DECIMALS)),
        };
        Ok((VarKind::Number { fewest, most }, ends.in_units(most)?))
    }

    fn decimals(&mut self, line: &mut Cursor) -> ParseResult<(u32, u32)> {
        let at = *line;
        let range = self.whole_range(line)?;
        match (range.low.expr, range.high.expr) {
            (Expr::Const(fewest @ 0..), Expr::Const(most)) if most <= MOST_DECIMALS.into() => {
                Ok((fewest as u32, most as u32))
            }
            _ => Err(at.error(msg!(spec_decimals_not_fixed, most = MOST_DECIMALS))),
        }
    }

    /// `[a-z]{1..n}`; without the braces, one letter.
    pub(super) fn word(&mut self, line: &mut Cursor) -> ParseResult<(Alphabet, Range)> {
        let alphabet = alphabet(line)?;
        if !line.eat("{") {
            if alphabet.text.contains([',', '.']) && alphabet.text.contains(char::is_numeric) {
                return Err(line.error(msg!(spec_range_in_brackets)));
            }
            let one = Written { expr: Expr::Const(1), text: "1".to_owned() };
            return Ok((alphabet, Range { low: one.clone(), high: one }));
        }
        let length = self.whole_range(line)?;
        if !line.eat("}") {
            return Err(line.expected(msg!(spec_want_length)));
        }
        Ok((alphabet, length))
    }

    pub(super) fn modifiers(&mut self, line: &mut Cursor, var: VarId) -> ParseResult<()> {
        loop {
            let at = *line;
            let keywords = ["distinct", "permutation", "sorted", "descending"];
            let Some(keyword) = keywords.into_iter().find(|word| line.keyword(word)) else {
                return Ok(());
            };
            let loops: Vec<_> = self.model.loops(self.model.vars[var].block).collect();
            let array = loops.iter().take_while(|&&block| self.model.blocks[block].is_array).last();
            let Some(&over) = array.or(loops.first()) else {
                return Err(at.error(msg!(spec_modifier_needs_loop, keyword)));
            };
            let is_permutation = keyword == "permutation";
            if keyword != "distinct" && !matches!(self.model.vars[var].kind, VarKind::Number { .. }) {
                return Err(at.error(msg!(spec_modifier_needs_numbers, keyword)));
            }
            if is_permutation && self.model.vars[var].scale() > 0 {
                return Err(at.error(msg!(spec_permutation_needs_integers)));
            }
            if is_permutation && self.varies_in(&self.model.vars[var].range_vars(), over) {
                return Err(at.error(msg!(spec_permutation_range_varies)));
            }
            match keyword {
                "sorted" => self.model.vars[var].order = Some(Order::Ascending),
                "descending" => self.model.vars[var].order = Some(Order::Descending),
                _ => {
                    let vars = vec![self.identity(at, var)?];
                    self.add_unique(var, Unique { vars, over, is_permutation, is_edge: false });
                }
            }
        }
    }
}

/// `[a-z0-9_]`. A backslash makes the next sign an ordinary one.
fn alphabet(line: &mut Cursor) -> ParseResult<Alphabet> {
    let text = line.rest();
    let bytes = text.as_bytes();
    let mut letters = Vec::new();
    let mut position = 1;
    loop {
        let (span, width) = match bytes[position..] {
            [] => return Err(line.error(msg!(spec_bracket_unclosed))),
            [b']', ..] => break,
            [b'\\', letter, ..] if letter.is_ascii_alphanumeric() => {
                let letter = char::from(letter);
                return Err(line.error(msg!(spec_unknown_escape, letter)));
            }
            [b'\\', letter, ..] => (letter..=letter, 2),
            [from, b'-', to, ..] if to != b']' => (from..=to, 3),
            [letter, ..] => (letter..=letter, 1),
        };
        if span.is_empty() {
            return Err(line.error(msg!(spec_letters_backwards)));
        }
        letters.extend(span);
        position += width;
    }
    if !letters.iter().all(|letter| (b' '..=b'~').contains(letter)) {
        return Err(line.error(msg!(spec_alphabet_not_ascii)));
    }
    if letters.iter().all(|&letter| letter == b' ') {
        return Err(line.error(msg!(spec_alphabet_empty)));
    }
    let mut holds = Box::new([false; 256]);
    letters.retain(|&letter| !std::mem::replace(&mut holds[usize::from(letter)], true));
    // The first letter is the plainest, and words neither start nor end with a space.
    letters.sort_by_key(|&letter| letter == b' ');
    line.skip(position + 1);
    Ok(Alphabet { letters, holds, text: text[..=position].to_owned() })
}

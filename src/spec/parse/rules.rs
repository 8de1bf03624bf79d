//! `require`: each rule is hung on the moment at which its last ingredient is known.

use super::Parser;
use super::cursor::{Cursor, ParseResult};
use super::expression::join;
use super::scope::KnownAt;
use crate::message::msg;
use crate::spec::expr::{Expr, Op};
use crate::spec::model::{BlockId, Budget, Check, Graph, Side, Unique, VarId, VarKind, Written};

/// The rules that speak of all the rounds of a loop at once.
pub const SHAPES: [&str; 5] = ["distinct", "tree", "connected", "simple", "acyclic"];

fn shape_ahead(mut line: Cursor) -> Option<&'static str> {
    let name = line.name().filter(|_| line.eat("("))?;
    SHAPES.into_iter().find(|shape| *shape == name)
}

/// Whether the line has an `or` outside brackets and quotes, so that `and` does not divide it.
fn has_outer_or(mut line: Cursor) -> bool {
    let mut depth = 0;
    while !line.at_end() {
        if let Some(name) = line.name() {
            if name == "or" && depth == 0 {
                return true;
            }
        } else if !matches!(line.quoted(), Ok(Some(_))) {
            let next = line.rest().chars().next().unwrap_or(' ');
            depth += i32::from(next == '(') - i32::from(next == ')');
            line.skip(next.len_utf8());
        }
    }
    false
}

impl Parser<'_> {
    pub(super) fn require(&mut self, line: &mut Cursor) -> ParseResult<()> {
        let is_one_rule = has_outer_or(*line);
        loop {
            let start = *line;
            match shape_ahead(start).filter(|_| !is_one_rule) {
                Some(shape) => self.shape(shape, line)?,
                None => {
                    let rule = if is_one_rule { self.expression(line) } else { self.negation(line) };
                    let expr = rule?.condition(start)?;
                    self.add_check(start, Check { expr, text: line.since(start) })?;
                }
            }
            if !line.keyword("and") {
                return line.expect_end();
            }
        }
    }

    fn add_check(&mut self, at: Cursor, check: Check) -> ParseResult<()> {
        let Some(last) = self.last_known(at, &check.expr.vars())? else {
            return match check.expr.eval(&[]) {
                Ok(1) => Ok(()),
                _ => Err(at.error(msg!(spec_never_holds))),
            };
        };
        match self.moment(last) {
            KnownAt::Read(var) => {
                self.ensure_in_block(at, var)?;
                self.model.vars[var].checks.push(check);
            }
            KnownAt::End(block) => {
                self.add_budgets(at, &check.expr, &check.text, block)?;
                self.model.blocks[block].checks.push(check);
            }
        }
        Ok(())
    }

    /// A rule about outer values alone would apply even where its own block does not.
    fn ensure_in_block(&self, at: Cursor, var: VarId) -> ParseResult<()> {
        let var = &self.model.vars[var];
        if self.model.encloses(self.block, var.block) {
            return Ok(());
        }
        Err(at.error(msg!(spec_rule_outside_block, name = var.name)))
    }

    /// Whether any of `vars` changes from one round of `block` to the next, or comes after it.
    pub(super) fn varies_in(&self, vars: &[VarId], block: BlockId) -> bool {
        vars.iter().any(|&var| {
            self.model.encloses(block, self.model.vars[var].block)
                || self.time(self.moment(var)) >= self.time(KnownAt::End(block))
        })
    }

    /// Notes a plain bound on a sum, which the generator plans for and tests should reach.
    fn add_budgets(&mut self, at: Cursor, rule: &Expr, text: &str, block: BlockId) -> ParseResult<()> {
        let Expr::Binary(op, left, right) = rule else { return Ok(()) };
        if *op == Op::And {
            self.add_budgets(at, left, text, block)?;
            return self.add_budgets(at, right, text, block);
        }
        for (subject, limit, side) in [(left, right, Side::High), (right, left, Side::Low)] {
            let Expr::Var(sum) = **subject else { continue };
            let var = &self.model.vars[sum];
            if !matches!(var.kind, VarKind::Sum { over, .. } if over == block)
                || self.varies_in(&limit.vars(), block)
            {
                continue;
            }
            let inwards = Expr::Const(if side == Side::High { -1 } else { 1 });
            let (expr, sides) = match op {
                Op::AtMost => ((**limit).clone(), vec![side]),
                Op::Less => (join(at, Op::Add, (**limit).clone(), inwards)?, vec![side]),
                Op::Equal => ((**limit).clone(), vec![Side::Low, Side::High]),
                _ => continue,
            };
            let text = match (&expr, text.rsplit_once("<=")) {
                (Expr::Const(value), _) => var.show(*value),
                (Expr::Var(other), _) => self.model.vars[*other].measure(),
                (_, Some((_, limit))) => limit.trim().to_owned(),
                _ => String::new(),
            };
            let limit = Written { expr, text };
            let budgets = sides.into_iter().map(|side| Budget { sum, side, limit: limit.clone() });
            self.model.budgets.extend(budgets);
        }
        Ok(())
    }

    pub(super) fn add_unique(&mut self, last: VarId, rule: Unique) {
        self.model.vars[last].uniques.push(self.model.uniques.len());
        self.model.uniques.push(rule);
    }

    fn shape(&mut self, shape: &str, line: &mut Cursor) -> ParseResult<()> {
        let start = *line;
        line.name();
        line.expect("(")?;
        let mut vars = Vec::new();
        while vars.is_empty() || line.eat(",") {
            let at = *line;
            let name = line.name().ok_or_else(|| at.expected(msg!(spec_want_name)))?;
            let var = self.lookup(at, name)?;
            vars.push(self.identity(at, var)?);
        }
        line.expect(")")?;
        let last = self.model.source(self.last_known(start, &vars)?.unwrap_or(vars[0]));
        self.ensure_in_block(start, last)?;
        let Some(over) = self.model.loops(self.model.vars[last].block).next() else {
            return Err(start.error(msg!(spec_shape_needs_loop, shape)));
        };
        if shape != "distinct" {
            let graph = self.graph(start, &vars, over)?;
            let graph = &mut self.model.graphs[graph];
            match shape {
                "tree" => graph.tree = true,
                "connected" => graph.connected = true,
                "acyclic" => graph.acyclic = true,
                _ if graph.simple => return Ok(()),
                _ => graph.simple = true,
            }
        }
        if matches!(shape, "distinct" | "simple") {
            let is_edge = shape == "simple";
            self.add_unique(last, Unique { vars, over, is_permutation: false, is_edge });
        }
        Ok(())
    }

    /// The graph whose edges `vars` give, added if this is its first rule.
    fn graph(&mut self, at: Cursor, vars: &[VarId], over: BlockId) -> ParseResult<usize> {
        let is_vertex = |var: VarId| {
            let var = &self.model.vars[var];
            matches!(var.kind, VarKind::Number { most: 0, .. }) && var.block == over
        };
        let (from, to) = match *vars {
            [from, to] if from != to && is_vertex(from) && is_vertex(to) => (from, to),
            _ => return Err(at.error(msg!(spec_bad_edge))),
        };
        if let Some(known) = self.model.graphs.iter().position(|g| (g.from, g.to) == (from, to)) {
            return Ok(known);
        }
        // In `u: 1..n-1  v: u+1..n` the vertices are 1..n.
        let widest = |side, op| {
            let ends = [from, to].map(|var| self.model.vars[var].ranges[0].end(side).expr.clone());
            let mut steady = ends.into_iter().filter(|end| !self.varies_in(&end.vars(), over));
            match (steady.next(), steady.next()) {
                (Some(a), Some(b)) if a != b => join(at, op, a, b),
                (Some(only), _) => Ok(only),
                _ => Err(at.error(msg!(spec_vertices_vary))),
            }
        };
        let graph = Graph {
            from,
            to,
            over,
            first: widest(Side::Low, Op::Min)?,
            last: widest(Side::High, Op::Max)?,
            tree: false,
            connected: false,
            simple: false,
            acyclic: false,
        };
        let id = self.model.graphs.len();
        self.model.graphs.push(graph);
        self.model.vars[from.max(to)].graphs.push(id);
        Ok(id)
    }
}

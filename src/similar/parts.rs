//! Which of a program's code is in use. The rest counts only where another program has it too, so that
//! padding hides no copy, and a mistake made here hides none either.

use std::collections::{HashMap, HashSet};

use super::program::{Program, code};
use crate::syntax::plain::Owner;

/// The code that is in use. Each unused function is a part of its own, and so are all idle statements together.
pub const IN_USE: u8 = 0;
const IDLE: u8 = 1;
/// Further unused functions go with the idle statements.
const MOST_PARTS: usize = 64;

pub struct Parts {
    pub of_piece: Vec<u8>,
    /// For each part, the unused function that it is.
    pub functions: Vec<Option<usize>>,
}

/// The functions that the task asks for, which tests may call: the starter's, and those that many define.
pub fn asked_for(programs: &[Program], starter: &Program) -> HashSet<u32> {
    let names = |program: &Program| program.functions.iter().map(|own| own.code).collect::<HashSet<_>>();
    let mut counts: HashMap<u32, usize> = HashMap::new();
    programs.iter().flat_map(names).for_each(|name| *counts.entry(name).or_default() += 1);
    let is_usual = |count: usize| count >= 3 && 2 * count >= programs.len();
    let usual = counts.into_iter().filter(|(_, count)| is_usual(*count)).map(|(name, _)| name);
    usual.chain(names(starter)).chain([code("main")]).collect()
}

impl Parts {
    pub fn of(program: &Program, asked_for: &HashSet<u32>) -> Self {
        let is_used = used_functions(program, asked_for);
        let mut functions = vec![None, None];
        let mut part = |(function, is_used): (usize, bool)| match is_used {
            true => IN_USE,
            false if functions.len() == MOST_PARTS => IDLE,
            false => {
                functions.push(Some(function));
                (functions.len() - 1) as u8
            }
        };
        let of_function: Vec<u8> = is_used.into_iter().enumerate().map(&mut part).collect();
        let of_owner = |owner| match owner {
            Owner::TopLevel => IN_USE,
            Owner::Function(function) => of_function[function],
            Owner::Nobody => IDLE,
        };
        Self { of_piece: program.pieces.iter().map(|piece| of_owner(piece.owner)).collect(), functions }
    }
}

fn used_functions(program: &Program, asked_for: &HashSet<u32>) -> Vec<bool> {
    let mut unreached: HashMap<u32, Vec<usize>> = HashMap::new();
    for (at, function) in program.functions.iter().enumerate() {
        unreached.entry(function.code).or_default().push(at);
    }
    let (mut pending, mut named) = (Vec::new(), vec![Vec::new(); program.functions.len()]);
    for piece in &program.pieces {
        let words = program.words[piece.words.clone()].iter().map(|word| word.code);
        let calls = words.filter(|code| unreached.contains_key(code));
        match piece.owner {
            Owner::TopLevel => pending.extend(calls),
            Owner::Function(function) => named[function].extend(calls),
            Owner::Nobody => {}
        }
    }
    pending.extend(unreached.keys().filter(|name| asked_for.contains(name)));
    // Of a library, nothing tells which functions are wanted.
    let is_library = pending.is_empty() && top_level_words(program) < program.words.len() / 4;
    let mut is_used = vec![is_library; program.functions.len()];
    pending.extend(program.functions.iter().filter(|own| own.is_called_unseen).map(|own| own.code));
    while let Some(name) = pending.pop() {
        for function in unreached.remove(&name).unwrap_or_default() {
            is_used[function] = true;
            pending.append(&mut named[function]);
        }
    }
    is_used
}

fn top_level_words(program: &Program) -> usize {
    program.pieces.iter().filter(|piece| piece.owner == Owner::TopLevel).map(|piece| piece.words.len()).sum()
}

//! Which function calls which: for recursion, and to tell the code that can run from the rest.

use std::collections::HashSet;

use super::meaning::{Meaning, Meanings};
use super::naming::{Role, Timing};
use super::outline::{Outline, Site, Word, WordClass};

/// Nodes are the functions by their indices, then the top level, and then whatever a pointer may hold.
pub struct CallGraph {
    edges: Vec<Vec<Edge>>,
    top_level: usize,
    pointers: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    /// `None` for a step that no line shows.
    site: Option<Site>,
    certainty: Certainty,
}

/// That a call reaches a function.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Possible,
    /// It has the name of one method of the program's, on a value whose type is not shown: `node.left.size()`.
    Likely,
    Certain,
}

impl CallGraph {
    pub fn of(outline: &Outline, meanings: &Meanings) -> Self {
        let count = outline.functions.len();
        let mut graph = Self { edges: vec![Vec::new(); count + 2], top_level: count, pointers: count + 1 };

        for (to, function) in outline.functions.iter().enumerate() {
            // A function without a name is taken to be run by the one that it stands in.
            if !function.is_named {
                graph.edges[function.parent.unwrap_or(count)].push(Edge {
                    to,
                    site: None,
                    certainty: Certainty::Certain,
                });
            }
            if !function.is_named || function.is_assigned {
                graph.add_pointer_to(to);
            }
        }
        for &site in &outline.computed_calls {
            graph.add(site, graph.pointers, Certainty::Possible);
        }
        for (index, meaning) in meanings.of_words.iter().enumerate() {
            if outline.words[index].class == WordClass::Use && !meaning.own.is_empty() {
                graph.add_use(outline, index, meaning);
            }
        }
        graph
    }

    fn add(&mut self, site: Site, to: usize, certainty: Certainty) {
        let certainty = if site.is_conditional { Certainty::Possible } else { certainty };
        self.edges[site.function.unwrap_or(self.top_level)].push(Edge { to, site: Some(site), certainty });
    }

    fn add_pointer_to(&mut self, to: usize) {
        self.edges[self.pointers].push(Edge { to, site: None, certainty: Certainty::Possible });
    }

    fn add_use(&mut self, outline: &Outline, index: usize, meaning: &Meaning) {
        let word = &outline.words[index];
        let targets = functions_meant(outline, word, meaning);
        let is_in_macro = outline.is_in_macro(word.site);
        let is_known = || outline.naming_at(word.site).library_names().any(|name| name == word.text);
        let of_a_call = match meaning.library {
            _ if targets.len() > 1 => Certainty::Possible,
            None => Certainty::Certain,
            Some(_) if is_known() => Certainty::Possible,
            Some(_) => Certainty::Likely,
        };

        for &to in &targets {
            let is_macro = outline.functions[to].is_macro;
            let is_run = word.call.is_some() || is_macro || is_in_macro;
            // A macro that names itself is expanded before the program runs.
            if is_macro && word.site.function == Some(to) {
                continue;
            }
            self.add(word.site, to, if is_run { of_a_call } else { Certainty::Possible });
            if !is_run {
                self.add_pointer_to(to);
            }
        }
        if word.call.is_none() {
            return;
        }

        if meaning.may_be_overridden {
            let namesakes = outline.members_named(&word.text).iter();
            namesakes
                .filter_map(|&member| outline.bindings[member].function)
                .for_each(|to| self.add(word.site, to, Certainty::Possible));
        }
        let is_variable = |&binding: &usize| outline.bindings[binding].role != Role::Type;
        if targets.is_empty() && meaning.own.iter().any(is_variable) {
            self.add(word.site, self.pointers, Certainty::Possible);
            // `self(self, n - 1)` is how a lambda calls itself.
            let passes_itself = outline.text_at(index + 2) == word.text && outline.text_at(index + 3) == ",";
            if let Some(function) = word.site.function.filter(|_| passes_itself) {
                self.add(word.site, function, Certainty::Certain);
            }
        }
    }

    /// For each function, whether it can be reached from these and from the top level.
    pub fn reached_from(&self, roots: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut is_reached = vec![false; self.edges.len()];
        let mut pending: Vec<usize> = roots.chain([self.top_level]).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) && node != self.pointers {
                pending.extend(self.edges[node].iter().map(|edge| edge.to));
            }
        }
        is_reached
    }

    /// A call that lies on a circle of calls, among the functions that `counts` accepts.
    pub fn call_on_circle(&self, least: Certainty, counts: &dyn Fn(usize) -> bool) -> Option<Site> {
        let is_usable =
            |from: usize, edge: &Edge| (from >= self.top_level || counts(from)) && edge.certainty >= least;
        let usable = |from: usize| self.edges[from].iter().filter(move |edge| is_usable(from, edge));

        // What is left once every node without a way onward is taken out leads into a circle.
        let mut ways_on: Vec<usize> = (0..self.edges.len()).map(|from| usable(from).count()).collect();
        let mut callers = vec![Vec::new(); self.edges.len()];
        (0..self.edges.len()).for_each(|from| usable(from).for_each(|edge| callers[edge.to].push(from)));
        let mut ends: Vec<usize> = (0..ways_on.len()).filter(|&node| ways_on[node] == 0).collect();
        while let Some(end) = ends.pop() {
            for &caller in &callers[end] {
                ways_on[caller] -= 1;
                ends.extend((ways_on[caller] == 0).then_some(caller));
            }
        }

        let onward = |from: usize| usable(from).find(|edge| ways_on[edge.to] > 0);
        let (mut node, mut seen) = (ways_on.iter().position(|&ways| ways > 0)?, HashSet::new());
        while seen.insert(node) {
            node = onward(node)?.to;
        }
        std::iter::successors(onward(node), |edge| onward(edge.to))
            .take(seen.len())
            .find_map(|edge| edge.site)
    }
}

/// The functions that a word names. To call a type is to call its constructors.
fn functions_meant(outline: &Outline, word: &Word, meaning: &Meaning) -> Vec<usize> {
    let bindings = || meaning.own.iter().map(|&binding| &outline.bindings[binding]);
    let mut functions: Vec<usize> = bindings().filter_map(|binding| binding.function).collect();

    if let Some(call) = word.call.filter(|_| bindings().any(|binding| binding.role == Role::Type)) {
        let members =
            [&word.text, "__init__", "constructor"].into_iter().flat_map(|name| outline.members_named(name));
        let own = members
            .map(|&member| &outline.bindings[member])
            .filter(|member| member.owner.as_ref() == Some(&word.text));
        let has_overloads = outline.naming_at(word.site).methods.are_implicit();
        let fits = |&function: &usize| {
            let counts = outline.functions[function].arguments.as_ref().filter(|_| has_overloads);
            call.arguments.zip(counts).is_none_or(|(given, counts)| counts.contains(&given))
        };
        functions.extend(own.filter_map(|member| member.function).filter(fits));
    }
    functions.dedup();

    // In a script, a later definition takes the place of an earlier one.
    let is_script = matches!(outline.naming_at(word.site).timing, Timing::AsRun | Timing::Hoisted);
    if is_script && bindings().all(|binding| binding.owner.is_none() && !binding.site.is_conditional) {
        functions.drain(..functions.len().saturating_sub(1));
    }
    functions
}

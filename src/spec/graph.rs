//! The rules that can be judged only once every edge is known.

use super::expr::Int;
use super::model::Graph;
use crate::message::{Message, msg};

/// Vertices are counted from 0.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u64,
    pub to: u64,
    pub line: usize,
}

pub struct BrokenRule {
    /// The line of the edge at fault, where one is.
    pub line: Option<usize>,
    pub message: Message,
}

/// Vertices take 32 bits each: the edges of more would not fit in memory.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Self {
        Components((0..vertices as u32).collect())
    }

    /// The smallest vertex in the component of `vertex`.
    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// Whether the two were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}

pub fn check(graph: &Graph, first: Int, vertices: Int, edges: &[Edge]) -> Result<(), BrokenRule> {
    let whole = |message| Err(BrokenRule { line: None, message });
    let name = |vertex: u64| first + Int::from(vertex);
    if graph.tree || graph.connected {
        // Asked first, so that memory follows the input's length and not a number in it.
        if vertices > edges.len() as Int + 1 {
            return whole(msg!(spec_too_few_edges, edges = edges.len(), vertices));
        }
        let mut components = Components::new(vertices as usize);
        for edge in edges {
            if !components.join(edge.from as usize, edge.to as usize) && graph.tree {
                let (from, to) = (name(edge.from), name(edge.to));
                let message = msg!(spec_cycle_in_tree, from, to);
                return Err(BrokenRule { line: Some(edge.line), message });
            }
        }
        if let Some(apart) = (0..vertices as usize).find(|&v| components.leader(v) != 0) {
            let apart = name(apart as u64);
            return whole(msg!(spec_not_connected, first, apart));
        }
    }
    if graph.acyclic
        && let Some(edge) = edge_on_cycle(edges)
    {
        let (from, to) = (name(edge.from), name(edge.to));
        let message = msg!(spec_directed_cycle, from, to);
        return Err(BrokenRule { line: Some(edge.line), message });
    }
    Ok(())
}

/// Depth-first search without recursion. A vertex is known by the position of its first edge.
fn edge_on_cycle(edges: &[Edge]) -> Option<Edge> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Never,
        Open,
        Done,
    }
    let mut edges = edges.to_vec();
    edges.sort_unstable_by_key(|edge| (edge.from, edge.line));
    let first_edge = |vertex: u64| {
        let position = edges.partition_point(|edge| edge.from < vertex);
        (edges.get(position)?.from == vertex).then_some(position)
    };
    let mut visits = vec![Visit::Never; edges.len()];
    let mut path = Vec::new();
    for start in 0..edges.len() {
        let is_first = start == 0 || edges[start - 1].from != edges[start].from;
        if is_first && visits[start] == Visit::Never {
            visits[start] = Visit::Open;
            path.push((start, start));
        }
        while let Some((vertex, next)) = path.pop() {
            let Some(edge) = edges.get(next).filter(|edge| edge.from == edges[vertex].from) else {
                visits[vertex] = Visit::Done;
                continue;
            };
            path.push((vertex, next + 1));
            match first_edge(edge.to) {
                Some(target) if visits[target] == Visit::Open => return Some(*edge),
                Some(target) if visits[target] == Visit::Never => {
                    visits[target] = Visit::Open;
                    path.push((target, target));
                }
                _ => {}
            }
        }
    }
    None
}

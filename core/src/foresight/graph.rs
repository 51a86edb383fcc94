//! Every position that a combat can reach, each visited once, and the exact odds that follow.
//!
//! Results lie on the edges. So two lines that reach one position share all the rest of the walk,
//! whatever happened on the way, and only positions that are still to be visited are in memory.

use std::collections::{BTreeMap, BTreeSet};

use super::odds::{Fraction, Odds, gcd};
use super::walk::{self, Effect, Key, Path, too_long};
use crate::play::{Refusal, SealId};

/// The node in which every finished combat ends.
const END: usize = 0;
const START: usize = 1;
/// Adding up takes about a roll's work for this many lists of results.
const LISTS_A_ROLL: u64 = 4;

/// Where a walk gives up.
#[derive(Clone, Copy)]
pub struct Limits {
    /// In rolls tried.
    pub work: u64,
    pub outcomes: usize,
}

/// What a node leads to: the results on the way, by their numbers, and the next node.
type Edge = (Vec<usize>, usize);

#[derive(Default)]
pub struct Graph {
    /// Each node's edges, with their weights.
    nodes: Vec<BTreeMap<Edge, u128>>,
    by_key: BTreeMap<Key, usize>,
    unvisited: Vec<(usize, Path)>,
    effects: BTreeMap<Effect, usize>,
    stand_in: bool,
    assumed: bool,
    opened: BTreeSet<SealId>,
    key_work: u64,
    /// In rolls tried, so far.
    pub work: u64,
}

impl Graph {
    /// Walks from `start`, whose notes so far count, to every end of its combat.
    pub fn walk(start: Path, limits: Limits) -> Result<Graph, Refusal> {
        let mut graph = Graph {
            nodes: vec![BTreeMap::new(); 2],
            key_work: walk::key_work(start.pieces().len()),
            ..Graph::default()
        };
        graph.link(START, 1, start);
        while let Some((node, mut path)) = graph.unvisited.pop() {
            if path.is_chance() {
                for (weight, way) in path.ways()? {
                    graph.link(node, weight, path.after(&way));
                }
            } else {
                graph.work += path.run_on()?;
                graph.link(node, 1, path);
            }
            if graph.work > limits.work {
                return Err(too_long());
            }
        }
        graph.by_key.clear();
        Ok(graph)
    }

    fn link(&mut self, from: usize, weight: u32, mut path: Path) {
        let notes = path.notes();
        self.work += 1;
        self.stand_in |= notes.iter().any(|note| note.stand_in);
        self.assumed |= path.assumed;
        self.opened.extend(&path.opened);
        let number = |effect| {
            let next = self.effects.len();
            *self.effects.entry(effect).or_insert(next)
        };
        let effects = walk::effects(notes).map(number).collect();
        let to = if path.is_finished() {
            END
        } else {
            self.work += self.key_work;
            *self.by_key.entry(path.key()).or_insert_with(|| {
                self.unvisited.push((self.nodes.len(), path));
                self.nodes.push(BTreeMap::new());
                self.nodes.len() - 1
            })
        };
        *self.nodes[from].entry((effects, to)).or_default() += u128::from(weight);
    }

    /// The nodes, each before all that it leads to. `None` if a combat can go round for ever.
    fn in_order(&self) -> Option<Vec<usize>> {
        let onward = |node: usize| self.nodes[node].keys().map(|(_, to)| *to);
        let mut entries = vec![0; self.nodes.len()];
        for to in (0..self.nodes.len()).flat_map(onward) {
            entries[to] += 1;
        }
        let (mut ready, mut order) = (vec![START], Vec::new());
        while let Some(node) = ready.pop() {
            order.push(node);
            for to in onward(node) {
                entries[to] -= 1;
                ready.extend((entries[to] == 0).then_some(to));
            }
        }
        (order.len() == self.nodes.len()).then_some(order)
    }

    /// Puts each node's weights in lowest terms, and gives a number of cases that they all divide
    /// evenly. `None` if it overflows.
    fn cases(&mut self, order: &[usize]) -> Option<u128> {
        let mut cases = vec![1; self.nodes.len()];
        for &node in order.iter().rev() {
            let edges = &mut self.nodes[node];
            let common = edges.values().copied().fold(0, gcd).max(1);
            edges.values_mut().for_each(|weight| *weight /= common);
            let multiple =
                |all: u128, (_, to): &Edge| (all / gcd(all, cases[*to])).checked_mul(cases[*to]);
            let total: u128 = edges.values().sum();
            cases[node] = edges
                .keys()
                .try_fold(1, multiple)?
                .checked_mul(total.max(1))?;
        }
        Some(cases[START])
    }

    /// Shares the cases out along the edges, and so finds the chance of each list of results.
    pub fn odds(&mut self, limits: Limits) -> Result<Odds, Refusal> {
        let order = self.in_order().ok_or_else(too_long)?;
        let cases = self.cases(&order).ok_or_else(too_long)?;
        let mut lists = Lists::default();
        let mut shares = vec![BTreeMap::<List, u128>::new(); self.nodes.len()];
        shares[START].insert(None, cases);
        for node in order.into_iter().filter(|node| *node != END) {
            let (edges, arrived) = (&self.nodes[node], std::mem::take(&mut shares[node]));
            self.work += (arrived.len() * edges.len()) as u64 / LISTS_A_ROLL;
            if self.work > limits.work || shares[END].len() > limits.outcomes {
                return Err(too_long());
            }
            let total = edges.values().sum::<u128>().max(1);
            for (list, share) in arrived {
                let part = share / total;
                for ((effects, to), weight) in edges {
                    let list = lists.extended(list, effects);
                    *shares[*to].entry(list).or_default() += part * weight;
                }
            }
        }
        if shares[END].len() > limits.outcomes {
            return Err(too_long());
        }
        let mut effects: Vec<&Effect> = self.effects.keys().collect();
        effects.sort_by_cached_key(|effect| self.effects[*effect]);
        let outcome = |(list, share): (&List, &u128)| {
            let list = lists.items(*list).map(|number| effects[number].clone());
            (list.collect(), Fraction::new(*share, cases))
        };
        Ok(Odds {
            outcomes: shares[END].iter().map(outcome).collect(),
            stand_in: self.stand_in,
            assumed: self.assumed,
            opened: self.opened.iter().copied().collect(),
        })
    }
}

/// A list's number in [`Lists`]; `None` is the empty one.
type List = Option<usize>;

/// Lists of results, each kept once, as a shorter list and one more result.
#[derive(Default)]
struct Lists {
    parts: Vec<(List, usize)>,
    by_parts: BTreeMap<(List, usize), usize>,
}

impl Lists {
    fn extended(&mut self, list: List, effects: &[usize]) -> List {
        effects.iter().fold(list, |list, effect| {
            Some(*self.by_parts.entry((list, *effect)).or_insert_with(|| {
                self.parts.push((list, *effect));
                self.parts.len() - 1
            }))
        })
    }

    fn items(&self, mut list: List) -> impl Iterator<Item = usize> {
        let mut items = Vec::new();
        while let Some((shorter, last)) = list.map(|number| self.parts[number]) {
            items.push(last);
            list = shorter;
        }
        items.into_iter().rev()
    }
}

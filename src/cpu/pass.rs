//! One pass of the search: which targets can these boards reach in so many moves?
//!
//! ```text
//! branch(node, moves left):
//!     if the node holds its board's target, raise the target
//!     for each axis that is not spent, and passes the mass bound:
//!         queue the node at its level, turned so that this axis lies along its rows
//!     whenever that queue has a full vector of nodes, advance it
//!
//! advance(vector of nodes, moves left):
//!     for each side of the axis:
//!         with two moves left, work out both without sliding, and report what reaches the target
//!         else slide the nodes, and branch each result
//! ```
//!
//! A queue runs as soon as it is full, so the walk is depth first, in a few blocks of memory, and
//! its lanes are full however much is pruned.

use fearless_simd::prelude::*;

use super::block::{Block, Continued, Tags};
use super::group::Group;
use super::last_two_moves::last_two_moves;
use super::mass_bound::{Prospects, mass_bound};
use super::queue::{NodeQueue, Survivors};
use super::slide::slide;
use crate::cancel::CancelToken;
use crate::puzzle::Goal;

/// A move is two bits of a line: the axis, set for a horizontal move, then the side.
const AXIS: u8 = 0b10;
const SIDE: u8 = 0b01;

/// The byte of a line that holds move `index`, and `bits` shifted to their place in it.
fn locate(index: u8, bits: u8) -> (usize, u8) {
    (usize::from(index / 4), bits << (6 - 2 * (index % 4)))
}

/// The working memory for one move of the line.
pub(super) struct Level<S: Simd> {
    /// Nodes that will slide along their rows, both ways.
    waiting: NodeQueue<S>,
    slid: Vec<S::u8s>,
}

impl<S: Simd> Level<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let waiting = NodeQueue::new(simd, size);
        Self {
            slid: waiting.front.cells.clone(),
            waiting,
        }
    }
}

/// Boards that have made `played` moves.
#[derive(Clone, Copy)]
struct Nodes<'a, S: Simd> {
    tags: &'a Tags<S>,
    played: u8,
    targets: S::u8s,
    /// The lanes that hold a node that still matters.
    open: S::mask8s,
}

impl<S: Simd> Nodes<'_, S> {
    #[inline(always)]
    fn continued(&self, simd: S) -> Continued<S> {
        // A node's rows lie along the axis of its last move.
        let is_upright = match self.played.checked_sub(1) {
            Some(last) => {
                let (byte, axis) = locate(last, AXIS);
                (self.tags.line[byte] & axis).simd_eq(axis)
            }
            None => S::mask8s::splat(simd, true),
        };
        let (byte, axis) = locate(self.played, AXIS);
        let vertical = self.tags.line[byte];
        let along_columns = is_upright.select(vertical, vertical | axis);
        Continued {
            byte,
            values: [along_columns, along_columns ^ axis],
        }
    }
}

pub(super) struct Pass<'a, S: Simd> {
    pub simd: S,
    pub size: usize,
    pub moves: u8,
    pub group: &'a mut Group,
    pub cancel: &'a CancelToken,
}

impl<S: Simd> Pass<'_, S> {
    /// Tells the group of each target that is reached. If it wants lines, the caller must have
    /// ruled out shorter ones. `levels` has one entry for each move but the last.
    #[inline(always)]
    pub fn run(&mut self, roots: &[Block<S>], levels: &mut [Level<S>]) {
        for root in roots {
            let nodes = self.nodes(root, 0);
            self.branch(nodes, &root.cells, Prospects::both(nodes.open), levels);
        }
        for played in 0..levels.len() {
            self.advance(played as u8, &mut levels[played..]);
        }
    }

    #[inline(always)]
    fn nodes<'a>(&self, block: &'a Block<S>, played: u8) -> Nodes<'a, S> {
        let (simd, tags) = (self.simd, &block.tags);
        let targets = self.group.targets(simd, tags);
        let open = block.occupied(simd) & self.group.wants(simd, tags, targets);
        Nodes {
            tags,
            played,
            targets,
            open,
        }
    }

    /// Queues `nodes` on `levels[0]` for each axis that is `useful` and passes the mass bound.
    #[inline(always)]
    fn branch(
        &mut self,
        nodes: Nodes<'_, S>,
        cells: &[S::u8s],
        useful: Prospects<S>,
        levels: &mut [Level<S>],
    ) {
        if useful.is_empty() {
            return;
        }
        let (simd, size) = (self.simd, self.size);
        let findings = mass_bound(simd, size, cells, nodes.targets, self.moves - nodes.played);
        self.group
            .raise(findings.arrived & nodes.open, nodes.tags, nodes.targets);
        let chosen = findings.prospects.and(useful);
        if levels.is_empty() {
            return self.report(nodes, chosen);
        }
        let mut continued = None;
        if self.group.goal == Goal::BestLine {
            continued = Some(nodes.continued(simd));
        }
        let chosen = [chosen.columns, chosen.rows];
        let mut survivors = Survivors::new(simd, cells, nodes.tags, continued, chosen);
        while !survivors.is_empty() {
            levels[0].waiting.take(simd, size, &mut survivors);
            if levels[0].waiting.is_full() {
                self.advance(nodes.played, levels);
            }
        }
    }

    /// Plays both moves of every node in the front block of `levels[0]`, and drops that block.
    #[inline(never)]
    fn advance(&mut self, played: u8, levels: &mut [Level<S>]) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let [Level { waiting, slid }, deeper @ ..] = levels else {
                    return;
                };
                let (block, mut met_three) = (&mut waiting.front, S::mask8s::splat(simd, false));
                for reversed in [false, true] {
                    if reversed && self.group.goal == Goal::BestLine {
                        let (byte, side) = locate(played, SIDE);
                        block.tags.line[byte] |= side;
                    }
                    let nodes = self.nodes(block, played + 1);
                    if nodes.open.all_false() || self.cancel.is_cancelled() {
                        break;
                    } else if deeper.is_empty() {
                        self.conclude(nodes, &block.cells, reversed);
                        continue;
                    }
                    let effect = slide(simd, self.size, reversed, &block.cells, slid);
                    met_three |= effect.met_three;
                    let useful = Prospects {
                        // Spent axis: any other second move on it repeats what one move gives.
                        rows: nodes.open & (met_three | effect.left_pair),
                        // Idle move: dropping one from a line leaves a shorter line.
                        columns: nodes.open & effect.changed,
                    };
                    self.branch(nodes, slid, useful, deeper);
                }
                waiting.pop();
            },
        );
    }

    /// Plays the last two moves, the first of them along the rows of `cells`.
    #[inline(always)]
    fn conclude(&mut self, mut nodes: Nodes<'_, S>, cells: &[S::u8s], reversed: bool) {
        loop {
            let ending = last_two_moves(self.simd, self.size, reversed, cells, nodes.targets);
            let early = ending.overshooting & nodes.open;
            if early.all_false() {
                return self.report(nodes, ending.winning.and(Prospects::both(nodes.open)));
            }
            self.group.raise(early, nodes.tags, nodes.targets);
            nodes.targets = self.group.targets(self.simd, nodes.tags);
        }
    }

    /// Tells the group of the nodes whose next move, along the axes `winning`, makes the target.
    #[inline(always)]
    fn report(&mut self, nodes: Nodes<'_, S>, winning: Prospects<S>) {
        if self.group.goal == Goal::Answer {
            return self
                .group
                .raise(winning.rows | winning.columns, nodes.tags, nodes.targets);
        }
        // Either side of an axis makes the last merge, and the first side comes first.
        let Continued { byte, values } = nodes.continued(self.simd);
        let mut tags = *nodes.tags;
        for (lanes, end) in [winning.columns, winning.rows].into_iter().zip(values) {
            tags.line[byte] = end;
            self.group.keep_first(lanes, &tags, self.moves);
        }
    }
}

//! One pass of the search: which of these boards reach their target in so many moves?
//!
//! Each level of the tree has one block of nodes that wait for their move. Survivors of a level
//! are repacked into the next level's block, which runs as soon as it is full. The walk is thus
//! depth first, in a few blocks of memory, with full lanes however hard the pruning bites.

use fearless_simd::prelude::*;

use super::block::{Block, Tags};
use super::finish::finish;
use super::group::{Group, Owners};
use super::queue::{Queue, Survivors};
use super::slide::slide;
use super::survey::{Prospects, survey};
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
    waiting: Queue<S>,
    slid: Vec<S::u8s>,
}

impl<S: Simd> Level<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let waiting = Queue::new(simd, size);
        Self {
            slid: waiting.front.cells.clone(),
            waiting,
        }
    }
}

/// Boards that have made `played` moves.
struct Nodes<'a, S: Simd> {
    cells: &'a [S::u8s],
    tags: &'a Tags<S>,
    played: u8,
}

impl<S: Simd> Nodes<'_, S> {
    /// The byte of each line that holds its next move, and that byte with the first move along
    /// the node's columns, and along its rows.
    #[inline(always)]
    fn continued(&self, simd: S) -> (usize, [S::u8s; 2]) {
        // A node's rows lie along the axis of its last move.
        let is_upright = match self.played.checked_sub(1) {
            Some(last) => {
                let (byte, axis) = locate(last, AXIS);
                (self.tags.line[byte] & axis).simd_eq(axis)
            }
            None => S::mask8s::splat(simd, true),
        };
        let (byte, axis) = locate(self.played, AXIS);
        let (vertical, horizontal) = (self.tags.line[byte], self.tags.line[byte] | axis);
        let along_columns = is_upright.select(vertical, horizontal);
        (byte, [along_columns, along_columns ^ axis])
    }
}

pub(super) struct Pass<'a, S: Simd> {
    pub simd: S,
    pub size: usize,
    pub moves: u8,
    pub group: &'a mut Group,
}

impl<S: Simd> Pass<'_, S> {
    /// Reports each line that reaches a target to the group. No line two moves shorter may
    /// reach one. A line that is one shorter is reported with a spare move at its end.
    /// `levels` has one entry for each move but the last.
    #[inline(always)]
    pub fn run(&mut self, roots: &[Block<S>], searching: Owners, levels: &mut [Level<S>]) {
        for (first, Block { cells, tags, .. }) in (0..).step_by(S::u8s::LEN).zip(roots) {
            let open = searching.lanes(self.simd, first);
            self.branch(
                &Nodes {
                    cells,
                    tags,
                    played: 0,
                },
                Prospects::both(open),
                levels,
            );
        }
        for played in 0..levels.len() {
            self.advance(played as u8, &mut levels[played..]);
        }
    }

    /// Queues `nodes` on `levels[0]` for each axis that is `useful` and passes the mass bound.
    #[inline(always)]
    fn branch(&mut self, nodes: &Nodes<'_, S>, useful: Prospects<S>, levels: &mut [Level<S>]) {
        if useful.is_empty() {
            return;
        }
        let (simd, size) = (self.simd, self.size);
        let chosen = useful.and(survey(simd, size, nodes.cells, self.moves - nodes.played));
        if levels.is_empty() {
            return self.report(nodes, chosen);
        }
        if chosen.is_empty() {
            return;
        }
        let mut all_bytes;
        let mut lines: &[_] = &[];
        if self.group.goal == Goal::BestLine {
            let (byte, continued) = nodes.continued(simd);
            all_bytes = nodes.tags.line.map(|byte| [byte; 2]);
            all_bytes[byte] = continued;
            lines = &all_bytes[..=byte];
        }
        let mut survivors = Survivors::new(
            simd,
            nodes.cells,
            &nodes.tags.owner,
            lines,
            [chosen.columns, chosen.rows],
        );
        while !survivors.is_empty() {
            levels[0].waiting.take(simd, size, &mut survivors);
            if levels[0].waiting.is_full() {
                self.advance(nodes.played, levels);
            }
        }
    }

    /// Tells the group of the nodes whose next move, along the axes `winning`, makes the target.
    #[inline(always)]
    fn report(&mut self, nodes: &Nodes<'_, S>, winning: Prospects<S>) {
        if self.group.goal == Goal::Answer {
            return self
                .group
                .reached(winning.rows | winning.columns, nodes.tags, self.moves);
        }
        // Either side of an axis makes the last merge, and the first side comes first.
        let (byte, continued) = nodes.continued(self.simd);
        let mut tags = *nodes.tags;
        for (lanes, end) in [winning.columns, winning.rows].into_iter().zip(continued) {
            tags.line[byte] = end;
            self.group.reached(lanes, &tags, self.moves);
        }
    }

    /// Plays both moves of every node in the front block of `levels[0]`, and drops that block.
    #[inline(never)]
    fn advance(&mut self, played: u8, levels: &mut [Level<S>]) {
        let (simd, size) = (self.simd, self.size);
        simd.vectorize(
            #[inline(always)]
            || {
                let [Level { waiting, slid }, deeper @ ..] = levels else {
                    return;
                };
                let occupied = waiting.front.occupied(simd);
                let Block { cells, tags, .. } = &mut waiting.front;
                let mut met_three = S::mask8s::splat(simd, false);
                for reversed in [false, true] {
                    if reversed && self.group.goal == Goal::BestLine {
                        let (byte, side) = locate(played, SIDE);
                        tags.line[byte] |= side;
                    }
                    let open = occupied & self.group.wants(simd, tags);
                    if open.all_false() {
                        break;
                    }
                    let played = played + 1;
                    if deeper.is_empty() {
                        let winning =
                            finish(simd, size, reversed, cells).and(Prospects::both(open));
                        self.report(
                            &Nodes {
                                cells,
                                tags,
                                played,
                            },
                            winning,
                        );
                        continue;
                    }
                    let effect = slide(simd, size, reversed, cells, slid);
                    met_three |= effect.met_three;
                    let useful = Prospects {
                        // Spent axis: any other second move on it gives a board that one gave.
                        rows: open & (met_three | effect.left_pair),
                        // Idle move: dropping one from a line leaves a shorter line.
                        columns: open & effect.changed,
                    };
                    self.branch(
                        &Nodes {
                            cells: slid,
                            tags,
                            played,
                        },
                        useful,
                        deeper,
                    );
                }
                waiting.pop();
            },
        );
    }
}

//! One pass of the search: which of these boards reach their target in so many moves?
//!
//! Each level of the tree has one block of nodes that wait for their move. Survivors of a level
//! are repacked into the next level's block, which runs as soon as it is full. The walk is thus
//! depth first, in a few blocks of memory, with full lanes however hard the pruning bites.

use fearless_simd::prelude::*;

use super::block::{Block, Survivors, Tags};
use super::group::Group;
use super::slide::slide;
use super::survey::survey;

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
    waiting: Block<S>,
    slid: Vec<S::u8s>,
}

impl<S: Simd> Level<S> {
    #[inline(always)]
    pub fn new(simd: S, size: usize) -> Self {
        let waiting = Block::new(simd, size);
        Self {
            slid: waiting.cells.clone(),
            waiting,
        }
    }
}

/// Boards that have made `played` moves and may make more.
struct Nodes<'a, S: Simd> {
    cells: &'a [S::u8s],
    tags: Tags<S>,
    played: u8,
    /// The lanes whose rows are the starting board's rows, not its columns.
    upright: S::mask8s,
    may_slide_rows: S::mask8s,
    may_slide_columns: S::mask8s,
}

pub(super) struct Pass<'a, S: Simd> {
    pub simd: S,
    pub size: usize,
    pub moves: u8,
    pub group: &'a mut Group<S>,
}

impl<S: Simd> Pass<'_, S> {
    /// Reports each line that reaches a target to the group. No line two moves shorter may
    /// reach one. A line that is one shorter is reported with a spare move at its end.
    /// `levels` has one entry for each move but the last, which is never slid.
    #[inline(always)]
    pub fn run(&mut self, roots: &[Block<S>], levels: &mut [Level<S>]) {
        for root in roots {
            let open = root.occupied(self.simd) & self.group.wants(&root.tags);
            let upright = S::mask8s::splat(self.simd, true);
            let (cells, tags) = (&root.cells[..], root.tags);
            self.branch(
                &Nodes {
                    cells,
                    tags,
                    played: 0,
                    upright,
                    may_slide_rows: open,
                    may_slide_columns: open,
                },
                levels,
            );
        }
        for played in 0..levels.len() {
            self.advance(played as u8, &mut levels[played..]);
        }
    }

    /// Queues `nodes` on `levels[0]` for each axis that passes the mass bound.
    #[inline(always)]
    fn branch(&mut self, nodes: &Nodes<'_, S>, levels: &mut [Level<S>]) {
        if (nodes.may_slide_rows | nodes.may_slide_columns).all_false() {
            return;
        }
        let simd = self.simd;
        let target = self.group.targets(&nodes.tags);
        let prospects = survey(
            simd,
            self.size,
            nodes.cells,
            target,
            self.moves - nodes.played,
        );
        let chosen = [
            prospects.columns & nodes.may_slide_columns,
            prospects.rows & nodes.may_slide_rows,
        ];
        if (chosen[0] | chosen[1]).all_false() {
            return;
        }
        let (byte, axis) = locate(nodes.played, AXIS);
        let (vertical, horizontal) = (nodes.tags.line[byte], nodes.tags.line[byte] | axis);
        let mut tags = [nodes.tags; 2];
        tags[0].line[byte] = nodes.upright.select(vertical, horizontal);
        tags[1].line[byte] = nodes.upright.select(horizontal, vertical);
        if levels.is_empty() {
            // Either side of an axis makes the last merge, and the first side comes first.
            self.group
                .reached(chosen[0].to_bitmask(), &tags[0], self.moves);
            self.group
                .reached(chosen[1].to_bitmask(), &tags[1], self.moves);
            return;
        }
        let mut survivors = Survivors::new(simd, nodes.cells, tags, chosen);
        while !survivors.is_empty() {
            levels[0].waiting.take(simd, self.size, &mut survivors);
            if levels[0].waiting.is_full() {
                self.advance(nodes.played, levels);
            }
        }
    }

    /// Plays both moves of every node that waits on `levels[0]`, and empties it.
    #[inline(never)]
    fn advance(&mut self, played: u8, levels: &mut [Level<S>]) {
        let simd = self.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                let [Level { waiting, slid }, deeper @ ..] = levels else {
                    return;
                };
                let mut tags = waiting.tags;
                let (byte, axis) = locate(played, AXIS);
                let upright = (tags.line[byte] & axis).simd_ne(0);
                for reversed in [false, true] {
                    if reversed {
                        tags.line[byte] |= locate(played, SIDE).1;
                    }
                    let open = waiting.occupied(simd) & self.group.wants(&tags);
                    if open.all_false() {
                        break;
                    }
                    let effect = slide(simd, self.size, reversed, &waiting.cells, slid);
                    let nodes = Nodes {
                        cells: slid,
                        tags,
                        played: played + 1,
                        upright,
                        may_slide_rows: open & effect.worth_repeating,
                        may_slide_columns: open & effect.changed,
                    };
                    self.branch(&nodes, deeper);
                }
                waiting.len = 0;
            },
        );
    }
}

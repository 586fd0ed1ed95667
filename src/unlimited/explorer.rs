//! A walk over the distinct positions that one board leads to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::position::{Position, Slid, Summary};
use crate::control::CancelToken;
use crate::puzzle::Direction;

/// What a position takes beside its cells: a node, and its places in the table and the heap. A
/// constant keeps the cap the same on every machine.
const BYTES_PER_NODE: usize = 32;
/// The table is cleared for each board, which takes time in proportion to its room.
const USUAL_ROOM: usize = 1 << 10;

pub(super) enum End {
    /// No position has a larger tile, or this is the goal.
    Proved,
    OutOfMemory,
}

/// A position, and the move by which it was first reached.
#[derive(Clone, Copy)]
struct Node {
    /// Where its bytes end. They start where the last node's end.
    end: u32,
    parent: u32,
    direction: Direction,
    tiles: u16,
}

/// Its memory serves one board after another.
pub(super) struct Explorer {
    positions: Vec<u8>,
    nodes: Vec<Node>,
    seen: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The nodes still to expand. The one with the fewest tiles goes first, and then the oldest node.
    waiting: BinaryHeap<Reverse<(u16, u32)>>,
    slid: Slid,
    best: (u8, u32),
}

impl Explorer {
    pub fn new() -> Self {
        Self {
            positions: Vec::new(),
            nodes: Vec::new(),
            seen: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            waiting: BinaryHeap::new(),
            slid: Slid::new(),
            best: (0, 0),
        }
    }

    /// Looks for the rank `goal`, in at most `memory` bytes. It goes on from the position with the
    /// fewest tiles, and so nearly always runs straight to the goal.
    pub fn explore(
        &mut self,
        board: (usize, &[u8]),
        goal: u8,
        memory: usize,
        cancel: &CancelToken,
    ) -> End {
        self.start(board);
        self.waiting.push(Reverse((0, 0)));
        while self.best.0 < goal
            && let Some(Reverse((_, parent))) = self.waiting.pop()
        {
            let Some(children) = self.widen(parent..parent + 1, memory, cancel) else {
                return End::OutOfMemory;
            };
            let by_tiles = |node: u32| Reverse((self.nodes[node as usize].tiles, node));
            self.waiting.extend(children.map(by_tiles));
        }
        End::Proved
    }

    /// The new nodes that one move leads to from `parents`, in the order of their lines. It is `None`
    /// if all the nodes would outgrow `memory` bytes.
    pub fn widen(
        &mut self,
        parents: Range<u32>,
        memory: usize,
        cancel: &CancelToken,
    ) -> Option<Range<u32>> {
        let first = self.nodes.len() as u32;
        for parent in parents {
            if self.positions.len() + BYTES_PER_NODE * self.nodes.len() > memory
                || cancel.is_cancelled()
            {
                return None;
            }
            self.expand(parent);
        }
        Some(first..self.nodes.len() as u32)
    }

    /// The largest rank so far, and the first node that held it.
    pub fn best(&self) -> (u8, u32) {
        self.best
    }

    pub fn position(&self, node: u32) -> Position<'_> {
        Position(&self.positions[span(&self.nodes, node)])
    }

    /// The line by which `node` was first reached.
    pub fn line_to(&self, node: u32) -> Vec<Direction> {
        let parent = |&node: &u32| Some(self.nodes[node as usize].parent);
        let path = std::iter::successors(Some(node), parent).take_while(|&node| node != 0);
        let mut line = Vec::from_iter(path.map(|node| self.nodes[node as usize].direction));
        line.reverse();
        line
    }

    /// Forgets every node, and makes the board node 0.
    pub fn start(&mut self, (size, ranks): (usize, &[u8])) {
        self.positions.clear();
        self.nodes.clear();
        self.waiting.clear();
        self.seen.clear();
        self.seen.shrink_to(USUAL_ROOM, |_| 0);
        self.best = (0, 0);
        self.positions.push(size as u8);
        self.positions.extend(ranks);
        let summary = Summary {
            tiles: ranks.iter().filter(|&&rank| rank != 0).count() as u16,
            largest: ranks.iter().copied().fold(0, u8::max),
        };
        self.admit(0, Direction::Up, summary);
    }

    /// Plays each move that could lead to a new position.
    fn expand(&mut self, index: u32) {
        let node = self.nodes[index as usize];
        let parent = self.nodes[node.parent as usize];
        let mut moves = &Direction::ALL[..];
        if index != 0 && node.tiles == parent.tiles {
            // After a move that merges nothing, its axis leads only here and to a sibling.
            let (vertical, horizontal) = moves.split_at(2);
            moves = if node.direction.is_horizontal() {
                vertical
            } else {
                horizontal
            };
            // If the move before was on the other axis, the tiles are packed into a corner, and
            // only a merge could make that move again.
            if node.parent != 0 && moves.contains(&parent.direction) {
                let away = moves[usize::from(moves[0] == parent.direction)];
                let summary = self.play(index, away);
                if summary.tiles == node.tiles {
                    self.slid.write(&mut self.positions);
                    return self.admit(index, away, summary);
                }
            }
        }
        for &direction in moves {
            let summary = self.play(index, direction);
            self.slid.write(&mut self.positions);
            self.admit(index, direction, summary);
        }
    }

    fn play(&mut self, node: u32, direction: Direction) -> Summary {
        let position = Position(&self.positions[span(&self.nodes, node)]);
        self.slid.play(position, direction)
    }

    /// Makes a node of the position that was just written, or takes it back if it has been seen.
    fn admit(&mut self, parent: u32, direction: Direction, summary: Summary) {
        let start = self.nodes.last().map_or(0, |last| last.end as usize);
        let (position, index) = (&self.positions[start..], self.nodes.len() as u32);
        let bytes = |&node: &u32| &self.positions[span(&self.nodes, node)];
        let hash = |bytes: &[u8]| self.hasher.hash_one(bytes);
        let is_same = |node: &u32| bytes(node) == position;
        match self
            .seen
            .entry(hash(position), is_same, |node| hash(bytes(node)))
        {
            Entry::Occupied(_) => return self.positions.truncate(start),
            Entry::Vacant(place) => place.insert(index),
        };
        self.nodes.push(Node {
            end: self.positions.len() as u32,
            parent,
            direction,
            tiles: summary.tiles,
        });
        if summary.largest > self.best.0 {
            self.best = (summary.largest, index);
        }
    }
}

fn span(nodes: &[Node], node: u32) -> Range<usize> {
    let end = |node: u32| nodes[node as usize].end as usize;
    node.checked_sub(1).map_or(0, end)..end(node)
}

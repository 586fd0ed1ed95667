//! Many boards in one allocation.

use std::borrow::Borrow;

use super::{Board, MAX_SIZE};

/// Boards of any sizes, packed at a byte a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    ranks: Vec<u8>,
    entries: Vec<Entry>,
}

/// Where a board starts, above a byte for its size. Small boards are smaller than two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry(u64);

impl Entry {
    fn new(start: usize, size: usize) -> Self {
        Self((start as u64) << 8 | size as u64)
    }

    fn start(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline]
    fn size(self) -> usize {
        usize::from(self.0 as u8)
    }
}

impl Batch {
    /// A batch with no board.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a board at the end.
    pub fn push(&mut self, board: &Board) {
        self.push_ranks(board.size(), board.ranks());
    }

    /// The number of boards.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no board.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// A copy of the board at `index`.
    pub fn get(&self, index: usize) -> Option<Board> {
        (index < self.len()).then(|| self.view().board(index))
    }

    /// A copy of each board, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Board> {
        (0..self.len()).map(|index| self.view().board(index))
    }

    /// Each board's size, in order.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = usize> {
        self.entries.iter().map(|entry| entry.size())
    }

    #[inline]
    pub(crate) fn push_ranks(&mut self, size: usize, ranks: &[u8]) {
        debug_assert_eq!(ranks.len(), size * size);
        self.entries.push(Entry::new(self.ranks.len(), size));
        self.ranks.extend_from_slice(ranks);
    }

    pub(crate) fn append(&mut self, boards: Boards<'_>) {
        let Some(first) = boards.entries.first() else {
            return;
        };
        let moved = |entry: &Entry| {
            Entry::new(
                entry.start() - first.start() + self.ranks.len(),
                entry.size(),
            )
        };
        self.entries.extend(boards.entries.iter().map(moved));
        self.ranks.extend_from_slice(boards.all_ranks());
    }

    /// Adds `count` empty boards, and returns their cells to be filled.
    pub(crate) fn push_blank(&mut self, size: usize, count: usize) -> &mut [u8] {
        let start = self.ranks.len();
        self.entries
            .extend((0..count).map(|board| Entry::new(start + board * size * size, size)));
        self.ranks.resize(start + count * size * size, 0);
        &mut self.ranks[start..]
    }

    pub(crate) fn view(&self) -> Boards<'_> {
        Boards {
            ranks: &self.ranks,
            entries: &self.entries,
        }
    }
}

impl<B: Borrow<Board>> Extend<B> for Batch {
    fn extend<I: IntoIterator<Item = B>>(&mut self, boards: I) {
        boards
            .into_iter()
            .for_each(|board| self.push(board.borrow()));
    }
}

impl<B: Borrow<Board>> FromIterator<B> for Batch {
    fn from_iter<I: IntoIterator<Item = B>>(boards: I) -> Self {
        let mut batch = Self::new();
        batch.extend(boards);
        batch
    }
}

/// A run of a batch's boards: what a back end works on.
#[derive(Clone, Copy)]
pub(crate) struct Boards<'a> {
    ranks: &'a [u8],
    entries: &'a [Entry],
}

impl<'a> Boards<'a> {
    pub fn len(self) -> usize {
        self.entries.len()
    }

    pub fn size(self, index: usize) -> usize {
        self.entries[index].size()
    }

    pub fn ranks(self, index: usize) -> &'a [u8] {
        &self.ranks[self.entries[index].start()..][..self.entries[index].size().pow(2)]
    }

    pub fn board(self, index: usize) -> Board {
        Board::from_ranks(self.size(index), self.ranks(index))
    }

    /// The cells of all the boards, one board after another.
    pub fn all_ranks(self) -> &'a [u8] {
        let ends = self.entries.first().zip(self.entries.last());
        ends.map_or(&[], |(first, last)| {
            &self.ranks[first.start()..last.start() + last.size().pow(2)]
        })
    }

    pub fn cells(self) -> usize {
        self.all_ranks().len()
    }

    /// The size of all the boards, if there are some and they share one.
    pub fn common_size(self) -> Option<usize> {
        let first = self.entries.first()?.size();
        (self
            .entries
            .iter()
            .fold(0, |differences, entry| differences | (entry.size() ^ first))
            == 0)
            .then_some(first)
    }

    /// The first `count` boards, and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (first, rest) = self.entries.split_at(count);
        (
            Self {
                entries: first,
                ..self
            },
            Self {
                entries: rest,
                ..self
            },
        )
    }

    /// Splits off the first boards, about `cells` cells of them, unless none is left.
    pub fn take_piece(&mut self, cells: usize) -> Option<Self> {
        let end = self.entries.first()?.start() + cells;
        let entries = self
            .entries
            .split_off(..self.entries.partition_point(|entry| entry.start() < end))?;
        Some(Self { entries, ..*self })
    }

    /// The boards' indices, grouped by `class` of their size, which is at most [`MAX_SIZE`].
    pub fn grouped(self, class: impl Fn(usize) -> usize) -> Vec<(usize, Vec<usize>)> {
        let mut groups = vec![Vec::new(); MAX_SIZE + 1];
        let mut next = 0;
        for run in self.entries.chunk_by(|a, b| a.size() == b.size()) {
            groups[class(run[0].size())].extend(next..next + run.len());
            next += run.len();
        }
        groups
            .into_iter()
            .enumerate()
            .filter(|(_, indices)| !indices.is_empty())
            .collect()
    }
}

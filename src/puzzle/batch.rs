//! Many boards in one allocation.

use std::borrow::{Borrow, Cow};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Board, MAX_SIZE, tile};

/// The cells in a piece of work for one core: few enough for its cache.
pub(crate) const PIECE_CELLS: usize = 1 << 17;

/// Boards of any sizes, packed at a byte a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Batch {
    /// Shared, so that a GPU's thread can upload from here, and need not be waited for if it hangs.
    ranks: Arc<Vec<u8>>,
    extents: Vec<Extent>,
    /// A bit for each size that some board has.
    size_set: u64,
}

/// Where a board starts, and in the lowest byte its size. Two words would outweigh a small board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Extent(u64);

impl Extent {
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
        self.extents.len()
    }

    /// Whether there is no board.
    pub fn is_empty(&self) -> bool {
        self.extents.is_empty()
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
        self.extents.iter().map(|extent| extent.size())
    }

    /// Every cell, board after board and row after row, with 0 for an empty one.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.ranks.iter().map(|&rank| tile::value(rank))
    }

    /// The smallest and the largest tile, if there is any.
    pub(crate) fn tile_range(&self) -> Option<RangeInclusive<u64>> {
        // Less one, an empty cell wraps round to the highest byte.
        let widen =
            |(low, high): (u8, u8), &rank: &u8| (low.min(rank.wrapping_sub(1)), high.max(rank));
        let (low, high) = self.ranks.iter().fold((u8::MAX, 0), widen);
        (high > 0).then(|| tile::value(low + 1)..=tile::value(high))
    }

    pub(crate) fn from_ranks(size: usize, ranks: Vec<u8>) -> Self {
        let mut batch = Self::new();
        batch.push_extents(size, ranks.len() / (size * size));
        batch.ranks = Arc::new(ranks);
        batch
    }

    /// Notes `count` boards, whose cells are about to be added.
    #[inline]
    fn push_extents(&mut self, size: usize, count: usize) {
        let start = self.ranks.len();
        self.extents
            .extend((0..count).map(|board| Extent::new(start + board * size * size, size)));
        self.size_set |= u64::from(count > 0) << size;
    }

    #[inline]
    pub(crate) fn push_ranks(&mut self, size: usize, ranks: &[u8]) {
        debug_assert_eq!(ranks.len(), size * size);
        self.push_extents(size, 1);
        Arc::make_mut(&mut self.ranks).extend_from_slice(ranks);
    }

    pub(crate) fn append(&mut self, boards: Boards<'_>) {
        let Some(first) = boards.extents.first() else {
            return;
        };
        let moved = |extent: &Extent| {
            self.size_set |= 1 << extent.size();
            Extent::new(
                extent.start() - first.start() + self.ranks.len(),
                extent.size(),
            )
        };
        self.extents.extend(boards.extents.iter().map(moved));
        Arc::make_mut(&mut self.ranks).extend_from_slice(boards.all_ranks());
    }

    /// Adds `count` empty boards, and returns their cells to be filled.
    pub(crate) fn push_blank(&mut self, size: usize, count: usize) -> &mut [u8] {
        let start = self.ranks.len();
        self.push_extents(size, count);
        let ranks = Arc::make_mut(&mut self.ranks);
        ranks.resize(start + count * size * size, 0);
        &mut ranks[start..]
    }

    pub(crate) fn ranks_mut(&mut self, index: usize) -> &mut [u8] {
        let extent = self.extents[index];
        &mut Arc::make_mut(&mut self.ranks)[extent.start()..][..extent.size().pow(2)]
    }

    pub(crate) fn view(&self) -> Boards<'_> {
        Boards {
            ranks: &self.ranks,
            extents: &self.extents,
            may_differ: self.size_set.count_ones() > 1,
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
    ranks: &'a Arc<Vec<u8>>,
    extents: &'a [Extent],
    /// Whether the whole batch has boards of several sizes.
    pub may_differ: bool,
}

impl<'a> Boards<'a> {
    pub fn len(self) -> usize {
        self.extents.len()
    }

    pub fn size(self, index: usize) -> usize {
        self.extents[index].size()
    }

    #[inline]
    pub fn ranks(self, index: usize) -> &'a [u8] {
        &self.ranks[self.extents[index].start()..][..self.extents[index].size().pow(2)]
    }

    pub fn board(self, index: usize) -> Board {
        Board::from_ranks(self.size(index), self.ranks(index))
    }

    pub fn to_batch(self) -> Batch {
        let mut batch = Batch::new();
        batch.append(self);
        batch
    }

    /// A copy of the boards at `indices`.
    pub fn pick(self, indices: impl IntoIterator<Item = usize>) -> Batch {
        let (mut batch, mut ranks) = (Batch::new(), Vec::new());
        for index in indices {
            batch
                .extents
                .push(Extent::new(ranks.len(), self.size(index)));
            batch.size_set |= 1 << self.size(index);
            ranks.extend_from_slice(self.ranks(index));
        }
        batch.ranks = Arc::new(ranks);
        batch
    }

    /// The cells of all the boards, one board after another.
    pub fn all_ranks(self) -> &'a [u8] {
        let (ranks, range) = self.shared_ranks();
        &ranks[range]
    }

    /// The cells of the whole batch, and where among them these boards are.
    pub fn shared_ranks(self) -> (&'a Arc<Vec<u8>>, Range<usize>) {
        let ends = self.extents.first().zip(self.extents.last());
        let range = ends.map(|(first, last)| first.start()..last.start() + last.size().pow(2));
        (self.ranks, range.unwrap_or_default())
    }

    /// The boards at `indices`, end to end, and each padded to `size` with empty rows and columns,
    /// which change no answer and no best line.
    pub fn padded_ranks(self, indices: &[usize], size: usize) -> Cow<'a, [u8]> {
        let area = size * size;
        if indices.len() == self.len() && self.common_size() == Some(size) {
            return self.all_ranks().into();
        }
        let mut padded = vec![0; indices.len() * area];
        for (&index, padded) in indices.iter().zip(padded.chunks_exact_mut(area)) {
            if self.size(index) == size {
                padded.copy_from_slice(self.ranks(index));
                continue;
            }
            let rows = self.ranks(index).chunks_exact(self.size(index));
            for (row, padded) in rows.zip(padded.chunks_exact_mut(size)) {
                padded[..row.len()].copy_from_slice(row);
            }
        }
        padded.into()
    }

    pub fn cells(self) -> usize {
        self.all_ranks().len()
    }

    /// The first board whose cells [may be exponents](tile::may_be_exponents).
    pub fn first_like_exponents(self) -> Option<usize> {
        memchr::memchr(1, self.all_ranks())?;
        (0..self.len()).find(|&index| tile::may_be_exponents(self.ranks(index)))
    }

    /// The size of all the boards, if there are some and they share one.
    pub fn common_size(self) -> Option<usize> {
        let first = self.extents.first()?.size();
        let differences = |so_far, extent: &Extent| so_far | (extent.size() ^ first);
        (!self.may_differ || self.extents.iter().fold(0, differences) == 0).then_some(first)
    }

    /// The first `count` boards, and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (first, rest) = self.extents.split_at(count);
        (
            Self {
                extents: first,
                ..self
            },
            Self {
                extents: rest,
                ..self
            },
        )
    }

    /// Splits off the first boards, about `cells` cells of them, unless none is left.
    pub fn take_piece(&mut self, cells: usize) -> Option<Self> {
        let end = self.extents.first()?.start() + cells;
        let extents = self
            .extents
            .split_off(..self.extents.partition_point(|extent| extent.start() < end))?;
        Some(Self { extents, ..*self })
    }

    /// The boards' indices, grouped by `class` of their size, which is at most [`MAX_SIZE`].
    pub fn grouped(self, class: impl Fn(usize) -> usize) -> Vec<(usize, Vec<usize>)> {
        let mut groups = vec![Vec::new(); MAX_SIZE + 1];
        let mut next = 0;
        for run in self.extents.chunk_by(|a, b| a.size() == b.size()) {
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

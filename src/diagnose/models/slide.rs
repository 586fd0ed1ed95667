//! Sliding, rightly and in the ways that people get it wrong.

use WrongSlide::*;

use super::Edges;
use crate::puzzle::{Board, Direction, MAX_SIZE, tile};

/// A cell is a rank, and this bit marks it as having merged.
const MERGED: u8 = 0x80;
/// Java keeps one object for each number below this.
const FIRST_BOXED_RANK: u8 = tile::rank_within(128);

/// A way to slide wrongly. `english.rs` describes each, and the test below gives an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongSlide {
    DoubleMerge,
    Cascade,
    /// Both of the last two: whatever is equal merges.
    CascadeBothWays,
    WrongEnd,
    NoGapMerge,
    NoSlideAfterMerge,
    OneMergePerLine,
    /// The marks of merging stay on their cells from move to move.
    StaleCells,
    /// They stay on their tiles.
    StaleTiles,
    GapDoubleMerge,
    MergeAtOldCell,
    BoxedInteger,
}

/// Each wrong slide, after the name of its mistake.
pub(super) const WRONG_SLIDES: &[(&str, WrongSlide)] = &[
    ("double-merge", DoubleMerge),
    ("cascade", Cascade),
    ("cascade", CascadeBothWays),
    ("wrong-end", WrongEnd),
    ("no-gap-merge", NoGapMerge),
    ("no-slide-after-merge", NoSlideAfterMerge),
    ("one-merge-per-line", OneMergePerLine),
    ("stale-flags", StaleCells),
    ("stale-flags", StaleTiles),
    ("gap-double-merge", GapDoubleMerge),
    ("merge-at-old-cell", MergeAtOldCell),
    ("boxed-integer", BoxedInteger),
];

impl WrongSlide {
    /// Whether one move can double a tile more than once.
    pub(super) fn merges_twice(self) -> bool {
        matches!(
            self,
            DoubleMerge | Cascade | CascadeBothWays | GapDoubleMerge
        )
    }
}

/// A set of directions, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(0b1111);

    /// Every set but the empty one, the likeliest to share a mistake first.
    pub(super) fn every_set() -> impl Iterator<Item = Self> {
        let sets_of = |count| (1..=15).map(Self).filter(move |set| set.count() == count);
        [4, 1, 2, 3].into_iter().flat_map(sets_of)
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        let all = Direction::ALL.into_iter();
        all.filter(move |&direction| self.contains(direction))
    }
}

/// How a program slides: wrongly in some directions, or with `None` rightly in all.
type Slide = Option<(WrongSlide, Directions)>;

/// A board as a mistaken program holds it, with the marks of merging that it has not cleared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ModelBoard {
    pub size: usize,
    cells: Vec<u8>,
}

impl ModelBoard {
    pub fn new(board: &Board) -> Self {
        let (size, cells) = (board.size(), board.ranks().to_vec());
        Self { size, cells }
    }

    pub fn to_board(&self) -> Board {
        let ranks = self.cells.iter().map(|cell| cell & !MERGED);
        Board::from_ranks(self.size, Vec::from_iter(ranks))
    }

    pub fn tiles(&self) -> impl Iterator<Item = u64> {
        self.cells.iter().map(|&cell| value(cell))
    }

    pub fn largest(&self) -> u64 {
        largest(&self.cells)
    }

    /// The largest tile of the row that sorts last.
    pub fn largest_of_greatest_row(&self) -> u64 {
        self.cells.chunks(self.size).max().map_or(0, largest)
    }

    /// After so many clockwise quarter turns.
    pub fn turned(self, turns: usize) -> Self {
        let size = self.size;
        let from = |at: usize| (size - 1 - at % size) * size + at / size;
        (0..turns % 4).fold(self, |board, _| Self {
            size,
            cells: (0..size * size).map(|at| board.cells[from(at)]).collect(),
        })
    }

    /// Copies the cells of `edges` from `other`.
    pub fn copy_edges(&mut self, other: &Self, edges: Edges) {
        let (size, edge) = (self.size, usize::from(edges.is_last) * (self.size - 1));
        for (at, cell) in self.cells.iter_mut().enumerate() {
            if edges.row && at / size == edge || edges.column && at % size == edge {
                *cell = other.cells[at];
            }
        }
    }

    /// Makes this the result of a move on `from`, and returns the largest tile that it merged, or 0.
    pub fn slide(&mut self, from: &Self, direction: Direction, slide: Slide) -> u64 {
        let wrong = slide.and_then(|(wrong, set)| set.contains(direction).then_some(wrong));
        // A program that forgets to clear its marks in some directions sets them in all.
        let marks_kept = match slide {
            Some((StaleCells | StaleTiles, _)) => !0,
            _ => !MERGED,
        };
        let marks_seen = if wrong.is_some() { marks_kept } else { !MERGED };
        let (size, mut merged) = (self.size, 0);
        let line = &mut [0; MAX_SIZE][..size];
        // `Direction::cell` for each cell would double the time of a model.
        let (across, along) = match direction.is_horizontal() {
            true => (size, 1),
            false => (1, size),
        };
        let is_reversed = matches!(direction, Direction::Down | Direction::Right);
        for number in 0..size {
            let index =
                |step| number * across + along * if is_reversed { size - 1 - step } else { step };
            for (step, cell) in line.iter_mut().enumerate() {
                *cell = from.cells[index(step)] & marks_seen;
            }
            merged = merged.max(slide_line(line, wrong));
            for (step, cell) in line.iter().enumerate() {
                self.cells[index(step)] = cell & marks_kept;
            }
        }
        value(merged)
    }

    pub fn slid(&self, direction: Direction, slide: Slide) -> Self {
        let mut slid = self.clone();
        slid.slide(self, direction, slide);
        slid
    }
}

fn value(cell: u8) -> u64 {
    tile::value(cell & !MERGED)
}

fn largest(cells: &[u8]) -> u64 {
    value(cells.iter().fold(0, |most, cell| most.max(cell & !MERGED)))
}

/// Slides toward index 0. This and the functions below return the largest rank that a merge made.
fn slide_line(line: &mut [u8], wrong: Option<WrongSlide>) -> u8 {
    let merged = match wrong {
        Some(WrongEnd) => {
            line.reverse();
            let merged = stack(line, None);
            line.reverse();
            merged
        }
        Some(NoGapMerge) => merge_neighbours(line),
        Some(GapDoubleMerge) => merge_on_across_gaps(line),
        Some(NoSlideAfterMerge) => {
            close_gaps(line);
            return merge_neighbours(line);
        }
        _ => return stack(line, wrong),
    };
    close_gaps(line);
    merged
}

/// Moves each tile in turn up to those already placed, and merges it there if that is allowed.
fn stack(line: &mut [u8], wrong: Option<WrongSlide>) -> u8 {
    let (mut placed, mut largest) = (0, 0);
    let moving_bits = match wrong {
        Some(StaleTiles) => !0,
        _ => !MERGED,
    };
    for index in 0..line.len() {
        let tile = line[index] & moving_bits;
        line[index] ^= tile;
        if tile == 0 {
            continue;
        }
        line[placed] |= tile;
        placed += 1;
        let (mut is_cascading, has_slid) = (false, placed <= index);
        while let [.., ahead, moving] = &mut line[..placed]
            && (*ahead ^ *moving) & !MERGED == 0
        {
            let is_allowed = match wrong {
                Some(CascadeBothWays) => true,
                Some(DoubleMerge) => !is_cascading,
                Some(Cascade) => is_cascading || *ahead & MERGED == 0,
                Some(OneMergePerLine) => largest == 0,
                Some(MergeAtOldCell) if has_slid => false,
                Some(BoxedInteger) if *moving >= FIRST_BOXED_RANK => false,
                Some(StaleTiles) => (*ahead | *moving) & MERGED == 0,
                _ => !is_cascading && *ahead & MERGED == 0,
            };
            if !is_allowed {
                break;
            }
            *ahead = (*ahead + 1) | MERGED;
            *moving &= if wrong == Some(StaleCells) { MERGED } else { 0 };
            (largest, is_cascading) = (largest.max(*ahead & !MERGED), true);
            placed -= 1;
        }
    }
    largest
}

fn merge_neighbours(line: &mut [u8]) -> u8 {
    let mut largest = 0;
    for index in 1..line.len() {
        if line[index] != 0 && line[index] == line[index - 1] {
            (line[index - 1], line[index]) = (line[index] + 1, 0);
            largest = largest.max(line[index - 1]);
        }
    }
    largest
}

/// Each tile takes its equal from behind it. Only a direct neighbour ends that.
fn merge_on_across_gaps(line: &mut [u8]) -> u8 {
    let mut largest = 0;
    for index in 0..line.len() {
        for next in index + 1..line.len() {
            if line[next] == 0 {
                continue;
            } else if line[next] != line[index] {
                break;
            }
            (line[index], line[next]) = (line[index] + 1, 0);
            largest = largest.max(line[index]);
            if next == index + 1 {
                break;
            }
        }
    }
    largest
}

fn close_gaps(line: &mut [u8]) {
    let mut placed = 0;
    for index in 0..line.len() {
        if line[index] != 0 {
            line.swap(placed, index);
            placed += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wrong_slide_makes_its_own_mistake() {
        for (wrong, row, moves, expected) in [
            (None, [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (None, [4, 2, 0, 2], 1, [4, 4, 0, 0]),
            (None, [2, 2, 2, 2], 2, [8, 0, 0, 0]),
            (Some(DoubleMerge), [2, 2, 4, 0], 1, [8, 0, 0, 0]),
            (Some(DoubleMerge), [4, 2, 2, 0], 1, [4, 4, 0, 0]),
            (Some(Cascade), [4, 2, 2, 0], 1, [8, 0, 0, 0]),
            (Some(Cascade), [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (Some(CascadeBothWays), [4, 2, 2, 8], 1, [16, 0, 0, 0]),
            (Some(WrongEnd), [2, 2, 2, 0], 1, [2, 4, 0, 0]),
            (Some(NoGapMerge), [2, 0, 2, 0], 1, [2, 2, 0, 0]),
            (Some(NoSlideAfterMerge), [0, 2, 2, 8], 1, [4, 0, 8, 0]),
            (Some(OneMergePerLine), [2, 2, 2, 2], 1, [4, 2, 2, 0]),
            (Some(StaleCells), [2, 2, 4, 0], 2, [4, 4, 0, 0]),
            (Some(StaleCells), [4, 2, 2, 0], 2, [8, 0, 0, 0]),
            (Some(StaleTiles), [4, 2, 2, 0], 2, [4, 4, 0, 0]),
            (Some(GapDoubleMerge), [2, 0, 2, 4], 1, [8, 0, 0, 0]),
            (Some(GapDoubleMerge), [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (Some(MergeAtOldCell), [2, 2, 8, 8], 1, [4, 8, 8, 0]),
            (Some(MergeAtOldCell), [0, 2, 2, 0], 1, [2, 2, 0, 0]),
            (
                Some(BoxedInteger),
                [64, 64, 128, 128],
                1,
                [128, 128, 128, 0],
            ),
        ] {
            let slide = wrong.map(|wrong| (wrong, Directions::ALL));
            let start = ModelBoard::new(&Board::from_rows([row, [0; 4], [0; 4], [0; 4]]).unwrap());
            let end = (0..moves).fold(start, |board, _| board.slid(Direction::Left, slide));
            assert_eq!(
                end.to_board().to_rows()[0],
                expected,
                "{wrong:?} on {row:?}"
            );
        }
    }
}

//! Sliding, rightly and in the ways that people get it wrong.

use crate::puzzle::{Board, Direction, MAX_SIZE, tile};

/// A cell is a rank, and this bit marks it as having merged.
const MERGED: u8 = 0x80;
/// Java keeps one object for each number below this.
const FIRST_BOXED_RANK: u8 = tile::rank_within(128);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Right,
    /// Right, but it leaves its marks for a move that forgets to clear them.
    RightButMarking,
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
    SmallTilesOnly,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ModelBoard {
    pub size: usize,
    cells: Vec<u8>,
}

impl ModelBoard {
    pub fn new(board: &Board) -> Self {
        Self {
            size: board.size(),
            cells: board.ranks().to_vec(),
        }
    }

    pub fn tiles(&self) -> impl Iterator<Item = u64> {
        self.cells.iter().map(|&cell| value(cell))
    }

    pub fn largest(&self) -> u64 {
        value(
            self.cells
                .iter()
                .map(|cell| cell & !MERGED)
                .max()
                .unwrap_or(0),
        )
    }

    /// The largest tile of the row that sorts last.
    pub fn largest_of_greatest_row(&self) -> u64 {
        let greatest = self.cells.chunks(self.size).max().into_iter().flatten();
        greatest.max().map_or(0, |&cell| value(cell))
    }

    pub fn to_board(&self) -> Board {
        Board::from_ranks(
            self.size,
            Vec::from_iter(self.cells.iter().map(|cell| cell & !MERGED)),
        )
    }

    /// Makes this the result of a move on `from`, and returns the largest tile that it merged, or 0.
    pub fn slide(&mut self, from: &Self, direction: Direction, rule: Rule) -> u64 {
        let (size, mut largest) = (self.size, 0);
        let (across, along) = if direction.is_horizontal() {
            (size, 1)
        } else {
            (1, size)
        };
        let is_reversed = matches!(direction, Direction::Down | Direction::Right);
        let cells = &mut [0; MAX_SIZE][..size];
        for line in 0..size {
            let index =
                |step| line * across + along * if is_reversed { size - 1 - step } else { step };
            cells
                .iter_mut()
                .enumerate()
                .for_each(|(step, cell)| *cell = from.cells[index(step)]);
            largest = largest.max(slide_line(cells, rule));
            cells
                .iter()
                .enumerate()
                .for_each(|(step, &cell)| self.cells[index(step)] = cell);
        }
        value(largest)
    }

    pub fn slid(&self, direction: Direction, rule: Rule) -> Self {
        let mut slid = self.clone();
        slid.slide(self, direction, rule);
        slid
    }
}

fn value(cell: u8) -> u64 {
    tile::value(cell & !MERGED)
}

/// Slides toward index 0, and returns the largest cell that a merge made.
fn slide_line(line: &mut [u8], rule: Rule) -> u8 {
    let keeps_marks = matches!(rule, Rule::StaleCells | Rule::StaleTiles);
    if !keeps_marks {
        line.iter_mut().for_each(|cell| *cell &= !MERGED);
    }
    let largest = match rule {
        Rule::WrongEnd => {
            line.reverse();
            let largest = stack(line, Rule::Right);
            line.reverse();
            close_gaps(line);
            largest
        }
        Rule::NoGapMerge => {
            let largest = merge_neighbours(line);
            close_gaps(line);
            largest
        }
        Rule::GapDoubleMerge => {
            let largest = merge_on_across_gaps(line);
            close_gaps(line);
            largest
        }
        Rule::NoSlideAfterMerge => {
            close_gaps(line);
            merge_neighbours(line)
        }
        _ => stack(line, rule),
    };
    if !keeps_marks && rule != Rule::RightButMarking {
        line.iter_mut().for_each(|cell| *cell &= !MERGED);
    }
    largest
}

/// Moves each tile in turn up to those already placed, and merges it there if `rule` allows.
fn stack(line: &mut [u8], rule: Rule) -> u8 {
    let (mut placed, mut largest) = (0, 0);
    for index in 0..line.len() {
        let tile = line[index]
            & if rule == Rule::StaleTiles {
                !0
            } else {
                !MERGED
            };
        line[index] ^= tile;
        if tile == 0 {
            continue;
        }
        line[placed] |= tile;
        placed += 1;
        let (mut is_cascading, has_slid) = (false, placed <= index);
        while let [.., ahead, moving] = &mut line[..placed] {
            let is_allowed = match rule {
                Rule::CascadeBothWays => true,
                Rule::DoubleMerge => !is_cascading,
                Rule::Cascade => is_cascading || *ahead & MERGED == 0,
                Rule::OneMergePerLine => largest == 0,
                Rule::MergeAtOldCell if has_slid => false,
                Rule::SmallTilesOnly if *moving >= FIRST_BOXED_RANK => false,
                Rule::StaleTiles => (*ahead | *moving) & MERGED == 0,
                _ => !is_cascading && *ahead & MERGED == 0,
            };
            if !is_allowed || (*ahead ^ *moving) & !MERGED != 0 {
                break;
            }
            *ahead = (*ahead + 1) | MERGED;
            *moving &= if rule == Rule::StaleCells { MERGED } else { 0 };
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

    fn left(rule: Rule, row: [u64; 4], moves: usize) -> Vec<u64> {
        let grid = ModelBoard::new(&Board::from_rows([row, [0; 4], [0; 4], [0; 4]]).unwrap());
        (0..moves)
            .fold(grid, |grid, _| grid.slid(Direction::Left, rule))
            .tiles()
            .take(4)
            .collect()
    }

    #[test]
    fn each_rule_makes_its_own_mistake() {
        for (rule, row, moves, expected) in [
            (Rule::Right, [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (Rule::Right, [4, 2, 0, 2], 1, [4, 4, 0, 0]),
            (Rule::Right, [2, 2, 2, 2], 2, [8, 0, 0, 0]),
            (Rule::DoubleMerge, [2, 2, 4, 0], 1, [8, 0, 0, 0]),
            (Rule::DoubleMerge, [4, 2, 2, 0], 1, [4, 4, 0, 0]),
            (Rule::Cascade, [4, 2, 2, 0], 1, [8, 0, 0, 0]),
            (Rule::Cascade, [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (Rule::CascadeBothWays, [4, 2, 2, 8], 1, [16, 0, 0, 0]),
            (Rule::WrongEnd, [2, 2, 2, 0], 1, [2, 4, 0, 0]),
            (Rule::NoGapMerge, [2, 0, 2, 0], 1, [2, 2, 0, 0]),
            (Rule::NoSlideAfterMerge, [0, 2, 2, 8], 1, [4, 0, 8, 0]),
            (Rule::OneMergePerLine, [2, 2, 2, 2], 1, [4, 2, 2, 0]),
            (Rule::StaleCells, [2, 2, 4, 0], 2, [4, 4, 0, 0]),
            (Rule::StaleCells, [4, 2, 2, 0], 2, [8, 0, 0, 0]),
            (Rule::StaleTiles, [4, 2, 2, 0], 2, [4, 4, 0, 0]),
            (Rule::GapDoubleMerge, [2, 0, 2, 4], 1, [8, 0, 0, 0]),
            (Rule::GapDoubleMerge, [2, 2, 4, 0], 1, [4, 4, 0, 0]),
            (Rule::MergeAtOldCell, [2, 2, 8, 8], 1, [4, 8, 8, 0]),
            (Rule::MergeAtOldCell, [0, 2, 2, 0], 1, [2, 2, 0, 0]),
            (
                Rule::SmallTilesOnly,
                [64, 64, 128, 128],
                1,
                [128, 128, 128, 0],
            ),
        ] {
            assert_eq!(left(rule, row, moves), expected, "{rule:?} on {row:?}");
        }
    }
}

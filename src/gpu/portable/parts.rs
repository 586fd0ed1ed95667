//! All that the host does to boards: it cuts them into parts of one size, and reads their results.
//!
//! Boards of one size are not even copied. Only a mixture is sorted by shape, and padded.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::shape::Shape;
use crate::error::SolveError;
use crate::parallel::Pool;
use crate::puzzle::{Boards, Moves, Query, Solution};

/// The cap on a batch, padding included, which bounds the memory of its buffers.
pub const MOST_BATCH_CELLS: usize = 32 << 20;
/// Enough small boards to fill a large card. A longer run is better as several batches, which overlap.
const MOST_BATCH_BOARDS: usize = 1 << 20;
/// One thread's task, when boards are uploaded or their results are read.
const PIECE_CELLS: usize = 1 << 19;
/// The bit that `shaders/collect.wgsl` sets in the first byte of a result that it has checked.
const IS_SOUND: u8 = 0x80;

/// Boards of one size, end to end.
pub struct Part {
    pub size: usize,
    pub query: Query,
    ranks: Arc<Vec<u8>>,
    range: Range<usize>,
    /// As the device wrote them.
    results: OnceLock<Vec<u8>>,
}

impl Part {
    pub fn ranks(&self) -> &[u8] {
        &self.ranks[self.range.clone()]
    }

    pub fn boards(&self) -> usize {
        self.range.len() / self.size.pow(2)
    }

    /// The first shape to try.
    pub fn shape(&self) -> Shape {
        Shape::new(self.size, self.query.job_depth)
    }

    /// Takes the results of its boards, unless one cannot be trusted.
    pub fn deliver(&self, results: &[u8]) -> Result<(), SolveError> {
        let flags = |so_far, byte: &u8| so_far & byte;
        // With no stride, the common case is a vector loop.
        let is_sound = match results.len() / self.boards() {
            1 => results.iter().fold(IS_SOUND, flags),
            bytes => results.iter().step_by(bytes).fold(IS_SOUND, flags),
        };
        if is_sound == 0 {
            return Err(SolveError::device("it gave an impossible score"));
        }
        self.results.get_or_init(|| results.to_vec());
        Ok(())
    }

    /// Hands each board's solution to `take`, with the next of `places`.
    fn read<P>(&self, places: impl Iterator<Item = P>, mut take: impl FnMut(P, Solution)) {
        let results = self.results.get().expect("the part is solved");
        let solution = |byte: u8, order: u32| Solution {
            rank: byte & !IS_SOUND,
            moves: line_of(order),
        };
        let word = u32::from_le_bytes;
        match results.len() / self.boards() {
            1 => places
                .zip(results)
                .for_each(|(place, &byte)| take(place, solution(byte, 0))),
            4 => places
                .zip(results.as_chunks().0)
                .for_each(|(place, &bytes)| take(place, solution(bytes[0], word(bytes) >> 8))),
            _ => places
                .zip(results.as_chunks().0.as_chunks().0)
                .for_each(|(place, &[head, order])| take(place, solution(head[0], word(order)))),
        }
    }
}

/// The line that has an `Order` of `shaders/moves.wgsl`.
#[inline]
fn line_of(order: u32) -> Moves {
    let zeros = order.leading_zeros();
    Moves::from_bits(
        (u64::from(order) << (zeros + 1)) as u32,
        16 - zeros as u8 / 2,
    )
}

/// Parts that can share an upload and a pipeline.
#[derive(Default)]
pub struct DeviceBatch {
    pub parts: Vec<Arc<Part>>,
    pub boards: usize,
}

impl DeviceBatch {
    /// Adds `part` if it is like the others, and there is room.
    pub fn try_add(&mut self, part: &Arc<Part>) -> bool {
        let fits = self.parts.first().is_none_or(|first| {
            (first.size, first.query) == (part.size, part.query)
                && self.boards + part.boards() <= most_boards(part.size)
        });
        if fits {
            self.parts.push(Arc::clone(part));
            self.boards += part.boards();
        }
        fits
    }

    pub fn cells(&self) -> usize {
        self.parts.iter().map(|part| part.range.len()).sum()
    }
}

/// The cap on a batch of boards of `size`.
fn most_boards(size: usize) -> usize {
    MOST_BATCH_BOARDS.min(MOST_BATCH_CELLS / Shape::padded(size).pow(2))
}

/// Splits off about one batch.
pub fn take_batch<'a>(rest: &mut Boards<'a>) -> Option<Boards<'a>> {
    let first_size = (rest.len() > 0).then(|| rest.size(0))?;
    take(rest, most_boards(first_size), MOST_BATCH_CELLS)
}

fn take<'a>(rest: &mut Boards<'a>, boards: usize, cells: usize) -> Option<Boards<'a>> {
    let mut first = rest.split_at(boards.min(rest.len())).0;
    (first, *rest) = rest.split_at(first.take_piece(cells)?.len());
    Some(first)
}

/// A run of boards that one thread sorts and reads.
struct Piece {
    boards: usize,
    /// Each with the places of its boards, unless it has them all.
    parts: Vec<(Arc<Part>, Option<Vec<usize>>)>,
}

impl Piece {
    fn new(boards: Boards<'_>, query: Query) -> Self {
        let part = |size, ranks, range| {
            Arc::new(Part {
                size,
                query,
                ranks,
                range,
                results: OnceLock::new(),
            })
        };
        let padded = |(size, places): (usize, Vec<usize>)| {
            let ranks = boards.padded_ranks(&places, size).into_owned();
            let range = 0..ranks.len();
            (part(size, Arc::new(ranks), range), Some(places))
        };
        let (ranks, range) = boards.shared_ranks();
        Self {
            boards: boards.len(),
            parts: match boards.common_size() {
                Some(size) => vec![(part(size, Arc::clone(ranks), range), None)],
                None => Vec::from_iter(boards.grouped(Shape::padded).into_iter().map(padded)),
            },
        }
    }

    fn read<T>(&self, output: &mut [T], convert: impl Fn(Solution) -> T) {
        for (part, places) in &self.parts {
            match places {
                None => part.read(output.iter_mut(), |slot, best| *slot = convert(best)),
                Some(places) => part.read(places.iter(), |&at, best| output[at] = convert(best)),
            }
        }
    }
}

/// A caller's boards on their way through a device.
pub struct Parts(Vec<Piece>);

impl Parts {
    pub fn new(pool: &Pool, boards: Boards<'_>, query: Query) -> Self {
        // A board takes the memory of at least the smallest shape, however few its cells.
        let (mut rest, most_boards) = (boards, PIECE_CELLS / Shape::padded(1).pow(2));
        let pieces = std::iter::from_fn(|| take(&mut rest, most_boards, PIECE_CELLS));
        Self(match boards.may_differ {
            false => pieces.map(|piece| Piece::new(piece, query)).collect(),
            true => pool.map(&Vec::from_iter(pieces), |&piece| Piece::new(piece, query)),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Part>> {
        let parts = self.0.iter().flat_map(|piece| &piece.parts);
        parts.map(|(part, _)| part)
    }

    pub fn boards(&self) -> usize {
        self.0.iter().map(|piece| piece.boards).sum()
    }

    pub fn is_solved(&self) -> bool {
        self.iter().all(|part| part.results.get().is_some())
    }

    /// Once all are solved: writes each board's solution, converted, to the start of `output`, and
    /// leaves `output` as the rest.
    pub fn read<T: Send>(
        &self,
        pool: &Pool,
        output: &mut &mut [T],
        convert: impl Fn(Solution) -> T + Sync,
    ) {
        let outputs = self
            .0
            .iter()
            .map_while(|piece| output.split_off_mut(..piece.boards));
        let tasks = self.0.iter().zip(outputs);
        pool.for_each(tasks, |(piece, output)| piece.read(output, &convert));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Batch, Goal};

    const QUERY: Query = Query::new(5, Goal::Answer);

    #[test]
    fn boards_of_one_size_are_uploaded_from_where_they_are() {
        let batch = Batch::from_ranks(5, vec![1; 25 * 50_000]);
        let parts = Parts::new(&Pool::new(None), batch.view(), QUERY);
        let mut rest = batch.view().all_ranks();
        for part in parts.iter() {
            assert!(std::ptr::eq(part.ranks().as_ptr(), rest.as_ptr()));
            rest = &rest[part.ranks().len()..];
        }
        assert!(rest.is_empty() && parts.iter().count() > 1);
    }

    #[test]
    fn a_result_that_the_device_did_not_check_is_refused() {
        let batch = Batch::from_ranks(1, vec![3, 3]);
        let parts = Parts::new(&Pool::new(None), batch.view(), QUERY);
        let part = parts.iter().next().unwrap();
        assert!(part.deliver(&[0x83, 0x03]).is_err());
        assert!(part.deliver(&[0x83, 0, 0, 0, 0, 0, 0, 0x83]).is_err());
        assert!(!parts.is_solved());
        assert!(part.deliver(&[0x83, 0x83]).is_ok() && parts.is_solved());
    }
}

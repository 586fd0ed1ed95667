//! The numbers of a `.npy` file. npyz would read them one call at a time, several times slower.

mod header;
mod transpose;

use super::{Content, FastPath, Parser, Speculation};
use crate::input::cause::ArrayCause;
use crate::input::{Collector, InputError, Metadata, RecordList, Value};
use crate::puzzle::{Batch, Notation};
use crate::simd::VectorLevel;
pub(in crate::input) use header::Array;
pub(in crate::input) use transpose::Transposed;

impl Array {
    /// The boards in `bytes`, which are whole ones, with `Notation::INVALID` for a bad cell.
    fn ranks(&self, level: VectorLevel, bytes: &[u8]) -> Vec<u8> {
        if let Some(packing) = self.packing {
            let bits = match self.numbers.is_big_endian {
                true => u64::from_be_bytes,
                false => u64::from_le_bytes,
            };
            let boards = bytes.as_chunks().0.iter();
            return Vec::from_iter(boards.map(|&board| packing.ranks(bits(board))))
                .into_flattened();
        }
        let (mut ranks, area) = (
            self.numbers.ranks(level, self.notation, bytes),
            self.size.pow(2),
        );
        if self.columns > area {
            ranks =
                Vec::from_iter(ranks.chunks_exact(self.columns).map(|row| &row[..area])).concat();
        }
        ranks
    }

    fn bad_cell(&self, board: &[u8], cell: usize) -> InputError {
        let word = self.numbers.text(board, cell);
        let (row, column) = (cell / self.size + 1, cell % self.size + 1);
        let error = Value::parse(word.as_bytes()).not_a_cell(&word, self.notation);
        error.wrap(|cause| ArrayCause::Cell { row, column, cause }.into())
    }
}

impl Parser for Array {
    fn parse(&mut self, bytes: &[u8], is_last: bool, collector: &mut Collector) -> usize {
        let left = usize::try_from(self.boards - collector.count()).unwrap_or(usize::MAX);
        let (board_bytes, area) = (self.board_bytes(), self.size * self.size);
        let whole = &bytes[..(bytes.len() / board_bytes).min(left) * board_bytes];
        let ranks = self.ranks(VectorLevel::best(), whole);
        for (board, ranks) in whole.chunks(board_bytes).zip(ranks.chunks(area)) {
            let bad_cell =
                memchr::memchr(Notation::INVALID, ranks).map(|cell| self.bad_cell(board, cell));
            match bad_cell.or_else(|| collector.doubt(ranks)) {
                _ if collector.is_closed => return bytes.len(),
                Some(error) => collector.bad_board(error, Metadata::default()),
                None => collector.board(self.size, ranks, Metadata::default()),
            }
        }
        if collector.count() == self.boards && whole.len() < bytes.len() {
            collector.bad_source(InputError::new(ArrayCause::TrailingBytes));
        } else if is_last && let Err(cause) = self.check_count(collector.count()) {
            collector.bad_source(InputError::new(cause));
        }
        whole.len()
    }

    /// Whole boards, so that every slice starts at one.
    fn slice_bytes(&self, cells: usize) -> usize {
        cells.div_ceil(self.columns) * self.board_bytes()
    }

    fn find_cut(&self, _: &[u8]) -> Option<usize> {
        Some(0)
    }

    fn speculate(&self, bytes: &[u8], fast: &mut FastPath) -> Option<Speculation> {
        let is_whole = bytes.len().is_multiple_of(self.board_bytes());
        let ranks = is_whole.then(|| self.ranks(fast.level, bytes))?;
        let is_good = memchr::memchr(Notation::INVALID, &ranks).is_none();
        let boards = is_good.then(|| Batch::from_ranks(self.size, ranks))?;
        Speculation::of(RecordList::of(boards), bytes, 0)
    }

    fn accept(&mut self, content: Content, collector: &Collector) -> Option<RecordList> {
        let fits = |records: &RecordList| collector.count() + records.len as u64 <= self.boards;
        content.into_records().filter(fits)
    }
}

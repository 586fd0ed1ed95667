//! The numbers of a `.npy` file. npyz would read them one call at a time, several times slower.

use super::npy_header::{Array, Number};
use crate::input::chunk::{Chunk, Note};
use crate::input::error::Fault;
use crate::input::grammar::{Grammar, Guess};
use crate::input::number::Value;
use crate::input::output::Output;
use crate::puzzle::{Batch, CellNumber, Notation};
use crate::simd::VectorLevel;

/// Evaluates `$body` with `$numbers` bound to the numbers in `$bytes`, whatever their type.
macro_rules! with_numbers {
    ($array:expr, $bytes:expr, $numbers:ident => $body:expr) => {{
        macro_rules! as_type {
            ($type:ty) => {{
                let is_big_endian = $array.is_big_endian;
                let $numbers = $bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(move |&bytes| match is_big_endian {
                        true => <$type>::from_be_bytes(bytes),
                        false => <$type>::from_le_bytes(bytes),
                    });
                $body
            }};
        }
        match ($array.number, $array.number_bytes) {
            (Number::Unsigned, 1) => as_type!(u8),
            (Number::Unsigned, 2) => as_type!(u16),
            (Number::Unsigned, 4) => as_type!(u32),
            (Number::Unsigned, _) => as_type!(u64),
            (Number::Signed, 1) => as_type!(i8),
            (Number::Signed, 2) => as_type!(i16),
            (Number::Signed, 4) => as_type!(i32),
            (Number::Signed, _) => as_type!(i64),
            (Number::Float, 2) => as_type!(half::f16),
            (Number::Float, 4) => as_type!(f32),
            (Number::Float, _) => as_type!(f64),
        }
    }};
}

impl CellNumber for half::f16 {
    fn whole(self) -> u32 {
        self.to_f32().whole()
    }
}

impl Array {
    /// The boards in `bytes`, which are whole ones, with `Notation::INVALID` for a bad cell.
    fn ranks(&self, level: VectorLevel, bytes: &[u8]) -> Vec<u8> {
        if let Some(packing) = self.packing {
            let bits = if self.is_big_endian {
                u64::from_be_bytes
            } else {
                u64::from_le_bytes
            };
            return Vec::from_iter(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| packing.ranks(bits(bytes))),
            )
            .into_flattened();
        }
        let mut ranks = vec![0; bytes.len() / self.number_bytes];
        with_numbers!(self, bytes, numbers => self.notation.fill(level, &mut ranks, numbers.map(CellNumber::whole)));
        if self.columns > self.size * self.size {
            let boards = ranks
                .chunks_exact(self.columns)
                .map(|row| &row[..self.size * self.size]);
            ranks = Vec::from_iter(boards).concat();
        }
        ranks
    }

    /// The boards in `bytes`, if those are whole and good.
    pub fn boards(&self, level: VectorLevel, bytes: &[u8]) -> Option<Batch> {
        let ranks = bytes
            .len()
            .is_multiple_of(self.board_bytes())
            .then(|| self.ranks(level, bytes))?;
        memchr::memchr(Notation::INVALID, &ranks)
            .is_none()
            .then(|| Batch::from_ranks(self.size, ranks))
    }

    fn fault(&self, board: &[u8], cell: usize) -> Fault {
        let bytes = &board[cell * self.number_bytes..][..self.number_bytes];
        let word = with_numbers!(self, bytes, numbers => String::from_iter(numbers.map(|number| format!("{number:?}"))));
        let (row, column) = (cell / self.size + 1, cell % self.size + 1);
        let cause = Value::parse(word.as_bytes()).not_a_cell(&word, self.notation);
        Fault::nowhere(format!("row {row}, column {column}: {cause}"))
    }
}

impl Grammar for Array {
    fn feed(&mut self, bytes: &[u8], is_last: bool, output: &mut Output) -> usize {
        let left = usize::try_from(self.boards - output.records()).unwrap_or(usize::MAX);
        let whole = &bytes[..(bytes.len() / self.board_bytes()).min(left) * self.board_bytes()];
        let ranks = self.ranks(VectorLevel::best(), whole);
        for (board, ranks) in whole
            .chunks(self.board_bytes())
            .zip(ranks.chunks(self.size * self.size))
        {
            match memchr::memchr(Notation::INVALID, ranks) {
                _ if output.is_closed => return bytes.len(),
                Some(cell) => output.bad_board(self.fault(board, cell), Note::default()),
                None => output.board(self.size, ranks, Note::default()),
            }
        }
        if output.records() == self.boards && whole.len() < bytes.len() {
            output.bad_source(Fault::nowhere(
                "more follows the array: save each array to a file of its own",
            ));
        } else if output.records() < self.boards && is_last {
            output.bad_source(Fault::nowhere(self.cut_short(output.records())));
        }
        whole.len()
    }

    fn adopt(&mut self, guess: Guess, output: &Output) -> Option<Chunk> {
        guess
            .found
            .into_boards()
            .filter(|chunk| output.records() + chunk.len as u64 <= self.boards)
    }
}

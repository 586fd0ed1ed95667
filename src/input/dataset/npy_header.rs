//! What a `.npy` file's header says about its boards.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::columns::size_for;
use super::hex::Packing;
use crate::input::options::{Format, Options};
use crate::puzzle::{MAX_SIZE, Notation};

/// An array of plain numbers needs about a hundred bytes.
const LONGEST_HEADER: usize = 4 << 10;
/// The most numbers in a board's row of a table, with the columns that `size` passes over.
const MOST_COLUMNS: u64 = 1 << 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone)]
pub(in crate::input) struct Array {
    /// Where in the file the numbers start.
    pub start: usize,
    pub boards: u64,
    /// The lengths of the axes that count boards.
    pub(super) axes: Vec<u64>,
    pub(super) size: usize,
    /// The numbers that are stored for each board.
    pub(super) columns: usize,
    pub(super) number: Number,
    pub(super) number_bytes: usize,
    pub(super) is_big_endian: bool,
    pub(super) notation: Notation,
    /// Each number is a whole board.
    pub(super) packing: Option<Packing>,
    /// The first axis varies fastest in the file, and the last slowest.
    pub is_fortran: bool,
    /// A board has two axes of its own.
    pub(super) is_square: bool,
}

impl Array {
    pub fn read(head: &[u8], options: Options) -> Result<Self, String> {
        let (header, start) = parse(head)?;
        let refusal = || {
            format!(
                "the array holds {}: save it as integers, or floats of up to 64 bits",
                header.dtype().descr()
            )
        };
        let DType::Plain(kind) = header.dtype() else {
            return Err(refusal());
        };
        let number = match (kind.type_char(), kind.size_field()) {
            (TypeChar::Uint, 1 | 2 | 4 | 8) => Number::Unsigned,
            (TypeChar::Int, 1 | 2 | 4 | 8) => Number::Signed,
            (TypeChar::Float, 2 | 4 | 8) => Number::Float,
            _ => return Err(refusal()),
        };
        let (packing, is_flat) = (Packing::of(options.format), options.format == Format::Flat);
        let is_size = |side| (1..=MAX_SIZE as u64).contains(&side);
        let (axes, columns, is_square) = match *header.shape() {
            _ if packing.is_some() && (number == Number::Float || kind.size_field() != 8) => {
                return Err(format!("packed boards are uint64, but the array holds {kind}"));
            }
            [boards] | [boards, 1] if packing.is_some() => (vec![boards], 1, false),
            [rows, width] if packing.is_none() && rows == width && is_size(rows) && !is_flat => (vec![], rows * rows, true),
            [ref axes @ .., rows, width] if packing.is_none() && rows == width && is_size(rows) && !axes.is_empty() => (axes.to_vec(), rows * rows, true),
            [boards, width @ ..=MOST_COLUMNS] if packing.is_none() => (vec![boards], width, false),
            [width @ ..=MOST_COLUMNS] if is_flat => (vec![], width, false),
            [_] => return Err("this array has one axis: pass --input-format flat if it is one board, or bitboard or hex if each number is one".into()),
            ref shape if packing.is_some() => return Err(format!("packed boards have one axis, but the shape is {shape:?}")),
            ref shape => return Err(format!("the shape is {shape:?}, but boards are (..., N, N) or (B, N²), with N up to {MAX_SIZE}")),
        };
        let columns = columns as usize;
        Ok(Self {
            start,
            boards: axes.iter().product(),
            axes,
            size: match packing {
                Some(_) => 4,
                None => size_for(columns, options.size.filter(|_| !is_square))
                    .map_err(|cause| format!("the shape is {:?}, and {cause}", header.shape()))?,
            },
            columns,
            number,
            number_bytes: kind.size_field() as usize,
            is_big_endian: kind.endianness() == Endianness::Big,
            notation: options.notation,
            packing,
            is_fortran: header.order() == Order::Fortran,
            is_square,
        })
    }

    pub fn board_bytes(&self) -> usize {
        self.columns * self.number_bytes
    }

    /// The bytes of the whole boards that have about `cells` cells.
    pub fn bytes_for(&self, cells: usize) -> usize {
        cells.div_ceil(self.columns) * self.board_bytes()
    }

    /// Fails unless a file of `length` bytes holds every board.
    pub fn check_length(&self, length: u64) -> Result<(), String> {
        let found = length.saturating_sub(self.start as u64) / self.board_bytes() as u64;
        if found < self.boards {
            return Err(self.cut_short(found));
        }
        Ok(())
    }

    pub(super) fn cut_short(&self, found: u64) -> String {
        format!(
            "the array is cut short: its shape has {} boards, but the file has {found}",
            self.boards
        )
    }
}

/// npyz believes a header's length, and multiplies its shape unchecked, so those are bounded first.
fn parse(head: &[u8]) -> Result<(NpyHeader, usize), String> {
    let (prefix, length) = match *head {
        [_, _, _, _, _, _, 1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, _, _, _, _, _, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => (12, 0),
    };
    let start = prefix + (length as usize).min(LONGEST_HEADER + 1);
    let text = head
        .get(prefix..start)
        .ok_or("the .npy header is cut short")?;
    let count = |wanted: fn(&u8) -> bool| text.iter().filter(|byte| wanted(byte)).count();
    if text.len() > LONGEST_HEADER
        || count(|byte| b"([{".contains(byte)) > 4
        || count(u8::is_ascii_digit) > 18
    {
        return Err("the .npy header is not that of a plain array of numbers".into());
    }
    NpyHeader::from_reader(&head[..start])
        .map(|header| (header, start))
        .map_err(|error| {
            format!(
                "the .npy header is corrupt: {}",
                error.to_string().lines().next().unwrap_or_default()
            )
        })
}

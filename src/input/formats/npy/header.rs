//! What a `.npy` file's header says about its boards.

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use crate::input::cause::{ArrayCause, Doubt};
use crate::input::formats::hex::Packing;
use crate::input::formats::table::size_for;
use crate::input::{Cause, Format, Options};
use crate::puzzle::{MAX_SIZE, Notation, NumberKind, NumberType};

/// An array of plain numbers needs about a hundred bytes.
const LONGEST_HEADER: usize = 4 << 10;
/// The most numbers in a board's row of a table, with the columns that `size` passes over.
const MOST_COLUMNS: u64 = 1 << 12;

#[derive(Clone)]
pub(in crate::input) struct Array {
    /// Where in the file the numbers start.
    pub start: usize,
    pub boards: u64,
    /// The lengths of the axes that count boards.
    pub axes: Vec<u64>,
    pub size: usize,
    /// The numbers that are stored for each board.
    pub columns: usize,
    pub numbers: NumberType,
    pub notation: Notation,
    /// Each number is a whole board.
    pub packing: Option<Packing>,
    /// The first axis varies fastest in the file, and the last slowest.
    pub is_fortran: bool,
    /// A board has two axes of its own.
    pub is_square: bool,
}

impl Array {
    pub fn read(head: &[u8], options: &Options) -> Result<Self, Cause> {
        let (header, start) = parse(head)?;
        let (shape, dtype) = (header.shape().to_vec(), header.dtype().descr());
        let DType::Plain(kind) = header.dtype() else {
            return Err(ArrayCause::Type { dtype }.into());
        };
        let numbers = NumberType {
            kind: match (kind.type_char(), kind.size_field()) {
                (TypeChar::Uint, 1 | 2 | 4 | 8) => NumberKind::Unsigned,
                (TypeChar::Int, 1 | 2 | 4 | 8) => NumberKind::Signed,
                (TypeChar::Float, 2 | 4 | 8) => NumberKind::Float,
                _ => return Err(ArrayCause::Type { dtype }.into()),
            },
            bytes: kind.size_field() as usize,
            is_big_endian: kind.endianness() == Endianness::Big,
        };
        let packing = Packing::of(options.format);
        if packing.is_some() && (numbers.kind == NumberKind::Float || numbers.bytes < 8) {
            let dtype = kind.to_string();
            return Err(ArrayCause::PackedType { dtype }.into());
        }
        let (axes, columns, is_square) = split_shape(&shape, options.format)?;
        if options.board.is_some() {
            return Err(ArrayCause::NoFields.into());
        } else if axes.is_empty() && is_square && options.doubts_square(shape[0] as usize) {
            return Err(Doubt::FlatOrGrid.into());
        }
        let size = match packing {
            Some(_) => Ok(4),
            None => size_for(columns as usize, options.size.filter(|_| !is_square)),
        };
        Ok(Self {
            start,
            boards: axes.iter().product(),
            axes: axes.to_vec(),
            size: size.map_err(|cause| ArrayCause::Width { shape, cause })?,
            columns: columns as usize,
            numbers,
            notation: options.notation,
            packing,
            is_fortran: header.order() == Order::Fortran,
            is_square,
        })
    }

    pub fn board_bytes(&self) -> usize {
        self.columns * self.numbers.bytes
    }

    /// Fails if the `found` boards are fewer than the shape has.
    pub fn check_count(&self, found: u64) -> Result<(), ArrayCause> {
        match self.boards {
            stated if found < stated => Err(ArrayCause::CutShort { stated, found }),
            _ => Ok(()),
        }
    }
}

/// The axes that count boards, the numbers in each board, and whether those have two axes.
fn split_shape(shape: &[u64], format: Format) -> Result<(&[u64], u64, bool), ArrayCause> {
    let (is_packed, is_flat) = (Packing::of(format).is_some(), format == Format::Flat);
    let is_board = |rows, width| rows == width && (1..=MAX_SIZE as u64).contains(&rows);
    let whole = shape.to_vec();
    match *shape {
        [_] | [_, 1] if is_packed => Ok((&shape[..1], 1, false)),
        [width @ ..=MOST_COLUMNS] if is_flat => Ok((&[], width, false)),
        [_] => Err(ArrayCause::OneAxis),
        _ if is_packed => Err(ArrayCause::PackedShape { shape: whole }),
        [ref axes @ .., rows, width] if is_board(rows, width) && !(is_flat && axes.is_empty()) => {
            Ok((axes, rows * rows, true))
        }
        [_, width @ ..=MOST_COLUMNS] if format != Format::Grid => Ok((&shape[..1], width, false)),
        _ => Err(ArrayCause::Shape { shape: whole }),
    }
}

/// npyz believes a header's length, and multiplies its shape unchecked, so those are bounded first.
fn parse(head: &[u8]) -> Result<(NpyHeader, usize), ArrayCause> {
    let (prefix, length) = match *head {
        [_, _, _, _, _, _, 1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [_, _, _, _, _, _, _, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => (12, 0),
    };
    let start = prefix + (length as usize).min(LONGEST_HEADER + 1);
    let text = head.get(prefix..start).ok_or(ArrayCause::HeaderCutShort)?;
    let count = |wanted: fn(&u8) -> bool| text.iter().filter(|byte| wanted(byte)).count();
    if text.len() > LONGEST_HEADER
        || count(|byte| b"([{".contains(byte)) > 4
        || count(u8::is_ascii_digit) > 18
    {
        return Err(ArrayCause::HeaderNotPlain);
    }
    // npyz knows neither `=` for this machine's byte order, nor the `L` of Python 2's integers.
    let mut plain = head[..start].to_vec();
    for at in prefix + 1..start {
        plain[at] = match head[at - 1..=at] {
            [b'\'' | b'"', b'='] if cfg!(target_endian = "big") => b'>',
            [b'\'' | b'"', b'='] => b'<',
            [b'0'..=b'9', b'L'] => b' ',
            _ => head[at],
        };
    }
    let header = NpyHeader::from_reader(&plain[..]).map_err(|error| {
        let message = error.to_string().lines().take(1).collect();
        ArrayCause::HeaderCorrupt { message }
    })?;
    Ok((header, start))
}

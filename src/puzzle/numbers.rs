//! Cells as an array stores them: integers or floats, of any width and in either byte order.

use super::Notation;
use crate::simd::VectorLevel;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberType {
    pub kind: NumberKind,
    /// 1, 2, 4 or 8, and for a float at least 2.
    pub bytes: usize,
    pub is_big_endian: bool,
}

/// Evaluates `$body` with `$numbers` bound to the numbers in `$bytes`, whatever their type.
macro_rules! with_numbers {
    ($type:expr, $bytes:expr, $numbers:ident => $body:expr) => {{
        macro_rules! as_type {
            ($number:ty) => {{
                let (is_big_endian, numbers) = ($type.is_big_endian, $bytes.as_chunks().0);
                let $numbers = numbers.iter().map(move |&bytes| match is_big_endian {
                    true => <$number>::from_be_bytes(bytes),
                    false => <$number>::from_le_bytes(bytes),
                });
                $body
            }};
        }
        match ($type.kind, $type.bytes) {
            (NumberKind::Unsigned, 1) => as_type!(u8),
            (NumberKind::Unsigned, 2) => as_type!(u16),
            (NumberKind::Unsigned, 4) => as_type!(u32),
            (NumberKind::Unsigned, _) => as_type!(u64),
            (NumberKind::Signed, 1) => as_type!(i8),
            (NumberKind::Signed, 2) => as_type!(i16),
            (NumberKind::Signed, 4) => as_type!(i32),
            (NumberKind::Signed, _) => as_type!(i64),
            (NumberKind::Float, 2) => as_type!(half::f16),
            (NumberKind::Float, 4) => as_type!(f32),
            (NumberKind::Float, _) => as_type!(f64),
        }
    }};
}

impl NumberType {
    /// The rank of each number in `bytes`, with [`Notation::INVALID`] for one that is no cell.
    pub fn ranks(self, level: VectorLevel, notation: Notation, bytes: &[u8]) -> Vec<u8> {
        let mut ranks = vec![0; bytes.len() / self.bytes];
        with_numbers!(self, bytes, numbers => notation.fill(level, &mut ranks, numbers.map(Number::whole)));
        ranks
    }

    /// The number at `index` in `bytes`, for a message.
    pub fn text(self, bytes: &[u8], index: usize) -> String {
        let bytes = &bytes[index * self.bytes..][..self.bytes];
        with_numbers!(self, bytes, numbers => numbers.map(|number| format!("{number:?}")).collect())
    }
}

trait Number: Copy {
    /// Its value. If that is negative, fractional or large, it is instead too large for a cell.
    fn whole(self) -> u32;
}

macro_rules! numbers {
    ($($type:ty),* => |$number:ident| $whole:expr) => {$(
        impl Number for $type {
            #[inline(always)]
            fn whole(self) -> u32 {
                let $number = self;
                $whole
            }
        }
    )*};
}

// None of these has a branch or a saturating cast, so their loops vectorise.
numbers!(u8, u16, u32, i8, i16, i32 => |number| i64::from(number) as u32);
numbers!(u64 => |number| number.min(u32::MAX.into()) as u32);
numbers!(i64 => |number| number.cast_unsigned().whole());
numbers!(half::f16, f32 => |number| f64::from(number).whole());
numbers!(f64 => |number| {
    // Adding 2^52 leaves a small whole number in the lowest bits.
    let whole = (number + (1u64 << 52) as f64).to_bits() as i32;
    if f64::from(whole) == number { whole as u32 } else { u32::MAX }
});

//! Numbers as programs and spreadsheets write them.

use super::options::LONGEST_NUMBER;
use crate::puzzle::{MAX_SIZE, MAX_TILE, tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Whole(u64),
    /// A number, but negative, fractional or too large to hold.
    Other,
    /// More characters than any number may have.
    TooLong,
    Word,
}

impl Value {
    /// Reads `16`, `+16`, `16.0`, `16,0` and `1.6e+01` exactly, with no rounding.
    pub fn parse(word: &[u8]) -> Self {
        if (1..=18).contains(&word.len()) && word.iter().all(u8::is_ascii_digit) {
            return Self::Whole(
                word.iter()
                    .fold(0, |value, digit| value * 10 + u64::from(digit - b'0')),
            );
        }
        if word.len() > LONGEST_NUMBER {
            return if word[..LONGEST_NUMBER].iter().all(u8::is_ascii_digit) {
                Self::TooLong
            } else {
                Self::Word
            };
        }
        str::from_utf8(word)
            .ok()
            .and_then(Self::parse_decimal)
            .unwrap_or(Self::Word)
    }

    fn parse_decimal(word: &str) -> Option<Self> {
        let unsigned = word.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(word);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let significant = digits.trim_end_matches('0');
        let scale = i64::from(exponent.parse::<i32>().ok()?) + whole.len() as i64
            - significant.len() as i64;
        if significant.is_empty() {
            return Some(Self::Whole(0));
        }
        let is_negative = unsigned.len() < word.len() && !word.starts_with('+');
        let value = || {
            significant
                .parse::<u64>()
                .ok()?
                .checked_mul(10u64.checked_pow(scale.try_into().ok()?)?)
        };
        Some(
            value()
                .filter(|_| !is_negative)
                .map_or(Self::Other, Self::Whole),
        )
    }

    pub fn rank(self) -> Option<u8> {
        if let Self::Whole(value) = self {
            tile::rank(value)
        } else {
            None
        }
    }

    pub fn size(self) -> Option<usize> {
        if let Self::Whole(value) = self {
            usize::try_from(value)
                .ok()
                .filter(|size| (1..=MAX_SIZE).contains(size))
        } else {
            None
        }
    }

    /// Why `word`, which has this value, is no tile.
    pub fn not_a_tile(self, word: &str) -> String {
        self.complaint(
            word,
            &format!("a tile: a tile is 0 or a power of two up to {MAX_TILE}"),
        )
    }

    pub fn not_a_size(self, word: &str) -> String {
        self.complaint(
            word,
            &format!("a board size: a size is from 1 to {MAX_SIZE}"),
        )
    }

    fn complaint(self, word: &str, wanted: &str) -> String {
        match self {
            Self::Whole(_) | Self::Other => format!("{word} is not {wanted}"),
            Self::TooLong => format!("a number is longer than {LONGEST_NUMBER} characters"),
            Self::Word => format!(
                "{:?} is not a number",
                word.chars().take(24).collect::<String>()
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Value::{self, *};

    #[test]
    fn numbers_are_read_exactly() {
        for (word, value) in [
            ("016", Whole(16)),
            ("+16", Whole(16)),
            ("16.", Whole(16)),
            ("16,00", Whole(16)),
            ("1.600000000000000000e+01", Whole(16)),
            ("160E-1", Whole(16)),
            ("-0.0", Whole(0)),
            ("2.00000000000000000000001", Other),
            ("1,024", Other),
            ("-8", Other),
            ("1e99", Other),
            ("18446744073709551618", Other),
            ("e5", Word),
            ("2e", Word),
            ("-", Word),
            ("nan", Word),
        ] {
            assert_eq!(Value::parse(word.as_bytes()), value, "{word}");
        }
    }
}

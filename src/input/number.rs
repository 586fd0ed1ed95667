//! Numbers as programs and spreadsheets write them.

use super::options::LONGEST_NUMBER;
use super::{Advice, Cause, InputError};
use crate::puzzle::{MAX_SIZE, Notation};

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
            let append = |value, digit: &u8| value * 10 + u64::from(digit - b'0');
            return Self::Whole(word.iter().fold(0, append));
        }
        if word.len() > LONGEST_NUMBER {
            let is_number = word[..LONGEST_NUMBER].iter().all(u8::is_ascii_digit);
            return if is_number { Self::TooLong } else { Self::Word };
        }
        let decimal = str::from_utf8(word).ok().and_then(Self::parse_decimal);
        decimal.unwrap_or(Self::Word)
    }

    fn parse_decimal(word: &str) -> Option<Self> {
        let unsigned = word.strip_prefix(['+', '-', '\u{2212}']).unwrap_or(word);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let digits = || whole.bytes().chain(fraction.bytes());
        if digits().next().is_none() || !digits().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let exponent = i64::from(exponent.parse::<i32>().ok()?);
        let zeros = digits().rev().take_while(|&digit| digit == b'0').count();
        let significant = whole.len() + fraction.len() - zeros;
        if significant == 0 {
            return Some(Self::Whole(0));
        }
        let scale = exponent + whole.len() as i64 - significant as i64;
        let append =
            |value: u64, digit: u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
        let value = || {
            let value = digits().take(significant).try_fold(0, append)?;
            value.checked_mul(10u64.checked_pow(scale.try_into().ok()?)?)
        };
        let is_negative = unsigned.len() < word.len() && !word.starts_with('+');
        let value = value().filter(|_| !is_negative);
        Some(value.map_or(Self::Other, Self::Whole))
    }

    pub fn whole(self) -> Option<u64> {
        match self {
            Self::Whole(value) => Some(value),
            _ => None,
        }
    }

    pub fn rank(self, notation: Notation) -> Option<u8> {
        notation.rank(self.whole()?)
    }

    pub fn size(self) -> Option<usize> {
        let size = usize::try_from(self.whole()?).ok();
        size.filter(|size| (1..=MAX_SIZE).contains(size))
    }

    /// Why `word`, which has this value, is no cell.
    pub fn not_a_cell(self, word: &str, notation: Notation) -> InputError {
        let hint = match self.rank(Notation::Exponents) {
            Some(_) => Some(Advice::Exponents),
            None => is_empty_mark(word).then_some(Advice::WriteZero),
        };
        let cause = self.cause(word, |word| match notation {
            Notation::Tiles => Cause::NotATile { word },
            Notation::Exponents => Cause::NotAnExponent { word },
        });
        InputError::new(cause).hint(hint)
    }

    pub fn not_a_size(self, word: &str) -> Cause {
        self.cause(word, |word| Cause::NotASize { word })
    }

    fn cause(self, text: &str, if_number: impl FnOnce(String) -> Cause) -> Cause {
        let word = abridged(text);
        match self {
            _ if has_thousands(text) => Cause::Thousands { word },
            Self::Whole(_) | Self::Other => if_number(text.into()),
            Self::TooLong => Cause::NumberTooLong,
            Self::Word => Cause::NotANumber { word },
        }
    }
}

/// The value and the length of up to four digits that start `bytes`. They are read as one word,
/// since a loop would mispredict its end at most tiles.
#[inline(always)]
pub(super) fn leading_digits(bytes: &[u8]) -> Option<(u64, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let above_nine = (word | word.wrapping_add(EACH * (0x80 - 10))) & (EACH * 0x80);
    let length @ 1..=4 = above_nine.trailing_zeros() / 8 else {
        return None;
    };
    let digits = (word as u32) << (32 - 8 * length);
    let pairs = digits * 10 + (digits >> 8);
    Some((
        u64::from((pairs & 0xff) * 100 + (pairs >> 16 & 0xff)),
        length as usize,
    ))
}

/// Whether `text` starts with the last three digits of a tile from 1024 to 131072. None of those
/// is a tile itself, so a comma before them never parts two cells.
pub(super) fn ends_thousands(text: &str) -> bool {
    let digits = text.split(|letter: char| !letter.is_ascii_digit()).next();
    let ends = ["024", "048", "096", "192", "384", "768", "536", "072"];
    digits.is_some_and(|digits| ends.contains(&digits))
}

fn has_thousands(word: &str) -> bool {
    let parts = word.split_once(|mark| ",.' \u{a0}\u{202f}".contains(mark));
    parts.is_some_and(|(high, low)| high.parse::<u8>().is_ok() && ends_thousands(low))
}

/// As much of `word` as a message quotes.
pub(super) fn abridged(word: &str) -> String {
    word.chars().take(24).collect()
}

/// Whether people write `word` for an empty cell.
pub(super) fn is_empty_mark(word: &str) -> bool {
    let marks = ". - _ __ * ? x o · – — □ nan na n/a #n/a <na> null none nil";
    marks.split(' ').any(|mark| mark.eq_ignore_ascii_case(word))
}

/// Whether `word` is what a spreadsheet shows for a formula that failed, in any language: `#N/A`,
/// `#DIV/0!`, `#NAME?`, `#WERT!`.
pub(super) fn is_formula_error(word: &str) -> bool {
    word.strip_prefix('#').is_some_and(|name| {
        let is_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
        is_capitals && (name.contains(['/', '!', '?']) || name == "NV")
    })
}

/// Sixteen hex digits, with or without `0x`.
pub(super) fn hex(word: &[u8]) -> Option<u64> {
    let digits: &[u8; 16] = match word {
        [b'0', b'x' | b'X', digits @ ..] => digits.try_into().ok()?,
        digits => digits.try_into().ok()?,
    };
    // There is no early exit, so that this has no branch for each digit.
    let is_hex = digits
        .iter()
        .fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    let value = |digit: &u8| u64::from((digit & 15) + 9 * (digit >> 6));
    is_hex.then(|| {
        digits
            .iter()
            .fold(0, |number, digit| number << 4 | value(digit))
    })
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

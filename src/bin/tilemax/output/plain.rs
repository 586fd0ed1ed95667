//! An answer a line.

use std::sync::LazyLock;

use super::Answered;

/// 0 and each power of two that an answer can be, in decimal, and how many digits that is.
static DIGITS: LazyLock<[([u8; 16], usize); 42]> = LazyLock::new(|| {
    std::array::from_fn(|bits| {
        let (text, mut digits) = (((1u64 << bits) / 2).to_string(), [0; 16]);
        digits[..text.len()].copy_from_slice(text.as_bytes());
        (digits, text.len())
    })
});

#[inline(always)]
pub(super) fn write_row(out: &mut Vec<u8>, answered: Option<Answered>) {
    let Some(Answered { answer, moves, .. }) = answered else {
        return out.extend_from_slice(b"error\n");
    };
    // Copying all 16 bytes is one instruction. Copying just the digits would be a function call.
    let (digits, length) = DIGITS[(u64::BITS - answer.leading_zeros()) as usize];
    out.extend_from_slice(&digits);
    out.truncate(out.len() - digits.len() + length);
    match moves {
        Some(moves) if moves.is_empty() => out.extend_from_slice(b" -"),
        Some(moves) => out.extend(
            [b' ']
                .into_iter()
                .chain(moves.iter().map(|direction| direction.letter() as u8)),
        ),
        None => {}
    }
    out.push(b'\n');
}

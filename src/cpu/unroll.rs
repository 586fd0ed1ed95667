//! A line of cells stays in registers only if its length and every index are constants.

use crate::puzzle::JUDGE_MAX_SIZE;

/// The size of the kernels that take boards of `size`. Each size costs compile time in proportion
/// to its area, so those above the judge's limit are padded.
pub(crate) fn kernel_size(size: usize) -> usize {
    if size <= JUDGE_MAX_SIZE {
        size
    } else {
        size.next_multiple_of(4)
    }
}

/// Evaluates `$body` with the constant `$n` equal to `$size`, which [`kernel_size`] gave.
macro_rules! with_constant_size {
    ($size:expr, $n:ident => $body:expr) => {
        with_constant_size!($size, $n, $body,
            1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 24 28 32)
    };
    ($size:expr, $n:ident, $body:expr, $($value:literal)*) => {
        match $size {
            $($value => {
                const $n: usize = $value;
                $body
            })*
            size => unreachable!("no kernel is {size} wide"),
        }
    };
}

/// Runs the body for each index below the constant `$end`, as straight-line code. The optimiser
/// does not unroll loops this large unasked.
#[cfg(not(debug_assertions))]
macro_rules! unrolled {
    ($index:ident in ..$end:expr => $body:block) => {
        unrolled!($index, $end, $body,
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31)
    };
    ($index:ident, $end:expr, $body:block, $($value:literal)*) => {
        $(if const { $value < $end } {
            let $index: usize = $value;
            $body
        })*
    };
}

/// With its checks in every copy of a body, a debug build would take longer than a release build.
#[cfg(debug_assertions)]
macro_rules! unrolled {
    ($index:ident in ..$end:expr => $body:block) => {
        #[allow(clippy::needless_range_loop)]
        for $index in 0..$end $body
    };
}

pub(super) use {unrolled, with_constant_size};

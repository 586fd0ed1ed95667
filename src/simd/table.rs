//! A lookup in a table of 16 bytes, in every lane at once.

use fearless_simd::{prelude::*, u8x16};

/// The entry of `table` for each index. An index of 128 or more gives 0. None may be 16 to 127.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: [u8; 16], indices: S::u8s) -> S::u8s {
    let table = S::u8s::block_splat(u8x16::simd_from(simd, table));
    if S::u8s::LEN == 16 {
        table.swizzle_dyn_precise(indices)
    } else {
        // Wider vectors are x86's, where this is `pshufb`.
        table.swizzle_dyn_within_blocks(indices)
    }
}

//! A lookup in a table of 16 bytes, in every lane at once.

use fearless_simd::{prelude::*, u8x16};

/// The entry of `table` for each index. An index of 128 or more gives 0. None may be 16 to 127.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, table: [u8; 16], indices: S::u8s) -> S::u8s {
    if S::u8s::LEN == 16 && !cfg!(target_arch = "aarch64") {
        return look_up_bytewise::<S>(&table, indices);
    }
    let table = S::u8s::block_splat(u8x16::simd_from(simd, table));
    if S::u8s::LEN == 16 {
        table.swizzle_dyn_precise(indices)
    } else {
        // Wider vectors are x86's, where this is `pshufb`.
        table.swizzle_dyn_within_blocks(indices)
    }
}

/// For a level with no such instruction. Inlined at every cell of every kernel, this loop would be
/// a tenth of the library's compile time.
#[inline(never)]
fn look_up_bytewise<S: Simd>(table: &[u8; 16], indices: S::u8s) -> S::u8s {
    let mut entries = indices;
    for entry in entries.as_mut_slice() {
        *entry = table[usize::from(*entry & 15)];
    }
    indices
        .cast_signed()
        .simd_lt(0)
        .select(indices ^ indices, entries)
}

//! What differs where a comparison gives a mask register, and not a vector.

use fearless_simd::prelude::*;

/// Whether an operation can be confined to some lanes at no cost, as with AVX-512.
#[inline(always)]
pub(crate) fn has_mask_registers<S: Simd>() -> bool {
    S::u8s::LEN == 64
}

/// A 1 to add in some lanes. Told that it is 1, the compiler subtracts the mask instead, which
/// takes two operations from a mask register.
#[inline(always)]
pub(crate) fn increment<S: Simd>(simd: S) -> S::u8s {
    if has_mask_registers::<S>() {
        S::u8s::splat(simd, std::hint::black_box(1))
    } else {
        S::u8s::splat(simd, 1)
    }
}

//! Runs generic vector code at a level that is chosen at run time.

/// Evaluates `$body` with `$simd` bound to the token of the `VectorLevel` `$level`.
///
/// `fearless_simd::dispatch!` would also compile every kernel for SSE4.2, and cannot be told to
/// run a slower level than the CPU's best.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {{
        macro_rules! run {
            ($token:expr) => {{
                let $simd = $token.expect("only available levels are chosen");
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $body,
                )
            }};
        }
        match $level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::simd::VectorLevel::Avx512 => run!(fearless_simd::Level::new().as_avx512()),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::simd::VectorLevel::Avx2 => run!(fearless_simd::Level::new().as_avx2()),
            #[cfg(target_arch = "x86_64")]
            _ => run!(fearless_simd::Level::new().as_sse2()),
            #[cfg(target_arch = "aarch64")]
            _ => run!(fearless_simd::Level::new().as_neon()),
            #[cfg(target_feature = "simd128")]
            _ => run!(fearless_simd::Level::new().as_wasm_simd128()),
            #[cfg(not(any(
                target_arch = "x86_64",
                target_arch = "aarch64",
                target_feature = "simd128"
            )))]
            _ => run!(Some(fearless_simd::Fallback::new())),
        }
    }};
}

pub(crate) use vectorized;

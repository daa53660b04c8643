//! The operations in AVX2 and AVX-512. This is the only unsafe code in the project.
//!
//! An intrinsic is sound to call if the CPU has its instructions. The two types below have private
//! fields and are made only by `detect`, so `self` is that proof. Loads and stores also take a
//! pointer, always from a slice or array of exactly the register's size, with no alignment needed.
#![allow(unsafe_code)]

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;

use super::{Kernel, Simd, Words, lane_bits};

/// The ones in each value of four bits. Looking them up needs neither VPOPCNTDQ nor BITALG, which
/// many CPUs with AVX-512 lack.
const ONES: [u8; 64] = {
    let (mut table, mut i) = ([0; 64], 0);
    while i < 64 {
        table[i] = (i % 16).count_ones() as u8;
        i += 1;
    }
    table
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Avx2(());

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Avx512(Avx2);

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")).then_some(Self(()))
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn compiled(set: Avx2, kernel: impl Kernel) {
            kernel.run(set);
        }
        // SAFETY: `detect` saw every feature that `compiled` enables.
        unsafe { compiled(self, kernel) }
    }
}

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = has!("avx512f") && has!("avx512bw") && has!("fma") && has!("f16c");
        Avx2::detect().filter(|_| has_all).map(Self)
    }

    pub(super) fn run(self, kernel: impl Kernel) {
        #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,popcnt")]
        fn compiled(set: Avx512, kernel: impl Kernel) {
            kernel.run(set);
        }
        // SAFETY: `detect` saw every feature that `compiled` enables or implies.
        unsafe { compiled(self, kernel) }
    }
}

/// One text for both widths, so that a test of either covers the logic of the other.
macro_rules! byte_operations {
    ($bytes:literal, $register:ty, $load:ident, $store:ident, $and:ident, $add:ident, $splat:ident, $shift:ident, $look_up:ident) => {
        const BYTES: usize = $bytes;

        type Register = $register;

        #[inline(always)]
        fn load(self, bytes: &[u8]) -> $register {
            // SAFETY: `self` proves the instruction, and the slice is as long as the register.
            unsafe { $load(bytes[..$bytes].as_ptr().cast()) }
        }

        #[inline(always)]
        fn store(self, register: $register, bytes: &mut [u8]) {
            // SAFETY: `self` proves the instruction, and the slice is as long as the register.
            unsafe { $store(bytes[..$bytes].as_mut_ptr().cast(), register) }
        }

        #[inline(always)]
        fn and(self, a: $register, b: $register) -> $register {
            // SAFETY: `self` proves the instruction.
            unsafe { $and(a, b) }
        }

        #[inline(always)]
        fn add_ones(self, sums: $register, bits: $register) -> $register {
            // SAFETY: `self` proves the instructions.
            unsafe {
                let (table, nibble) = (self.load(&ONES), $splat(15));
                let low = $look_up(table, $and(bits, nibble));
                let high = $look_up(table, $and($shift::<4>(bits), nibble));
                $add(sums, $add(low, high))
            }
        }
    };
}

impl Simd for Avx2 {
    byte_operations!(
        32,
        __m256i,
        _mm256_loadu_si256,
        _mm256_storeu_si256,
        _mm256_and_si256,
        _mm256_add_epi8,
        _mm256_set1_epi8,
        _mm256_srli_epi16,
        _mm256_shuffle_epi8
    );

    #[inline(always)]
    fn fewest_ones<const N: usize>(
        self,
        a: &[Words; N],
        b: &[Words; N],
        both: &mut [Words; N],
    ) -> u16 {
        // SAFETY: `self` proves the instructions, and each pointer is to the 32 bytes of a `Words`.
        unsafe {
            let indexes = _mm256_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
            let mut least = _mm256_set1_epi16(-1);
            for i in 0..N {
                let lanes = self.and(
                    _mm256_loadu_si256(a[i].0.as_ptr().cast()),
                    _mm256_loadu_si256(b[i].0.as_ptr().cast()),
                );
                _mm256_storeu_si256(both[i].0.as_mut_ptr().cast(), lanes);
                // Adds the two bytes of each lane, times 128.
                let ones = _mm256_maddubs_epi16(
                    _mm256_set1_epi8(i8::MIN),
                    self.add_ones(_mm256_setzero_si256(), lanes),
                );
                let ones = if lane_bits(N) == 7 { ones } else { _mm256_add_epi16(ones, ones) };
                let first = (i * Words::LANES) as i16 - (1 << lane_bits(N));
                let offsets = _mm256_add_epi16(indexes, _mm256_set1_epi16(first));
                least = _mm256_min_epu16(least, _mm256_add_epi16(ones, offsets));
            }
            let least =
                _mm_min_epu16(_mm256_castsi256_si128(least), _mm256_extracti128_si256::<1>(least));
            _mm_cvtsi128_si32(_mm_minpos_epu16(least)) as u16
        }
    }
}

impl Simd for Avx512 {
    byte_operations!(
        64,
        __m512i,
        _mm512_loadu_si512,
        _mm512_storeu_si512,
        _mm512_and_si512,
        _mm512_add_epi8,
        _mm512_set1_epi8,
        _mm512_srli_epi16,
        _mm512_shuffle_epi8
    );

    /// A state is only a few registers of AVX2, so wider ones have little to add.
    #[inline(always)]
    fn fewest_ones<const N: usize>(
        self,
        a: &[Words; N],
        b: &[Words; N],
        both: &mut [Words; N],
    ) -> u16 {
        self.0.fewest_ones(a, b, both)
    }
}

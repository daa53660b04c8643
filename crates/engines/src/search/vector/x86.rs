//! The operations in AVX2 and AVX-512. This is the only unsafe code in the crate.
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
const ONES: [u64; 8] = {
    let (low, high) = (0x0302_0201_0201_0100, 0x0403_0302_0302_0201);
    [low, high, low, high, low, high, low, high]
};

/// For each choice of the words of an AVX2 register that are zero, the halves of the others, in order.
static HALVES_TO_KEEP: [[u32; 8]; 16] = {
    let (mut table, mut zeros) = ([[0; 8]; 16], 0);
    while zeros < 16 {
        let (mut half, mut kept) = (0, 0);
        while half < 8 {
            table[zeros][kept] = half;
            kept += !zeros >> (half / 2) & 1;
            half += 1;
        }
        zeros += 1;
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
        if has_all { Avx2::detect().map(Self) } else { None }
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
macro_rules! common_operations {
    ($words:literal, $register:ty, $load:ident, $store:ident, $and:ident, $or:ident, $xor:ident, $add:ident, $splat:ident, $shift:ident, $look_up:ident) => {
        const WORDS: usize = $words;

        type Register = $register;

        #[inline(always)]
        fn load(self, words: &[u64]) -> $register {
            // SAFETY: `self` proves the instruction, and the slice is as long as the register.
            unsafe { $load(words[..$words].as_ptr().cast()) }
        }

        #[inline(always)]
        fn store(self, register: $register, words: &mut [u64]) {
            // SAFETY: `self` proves the instruction, and the slice is as long as the register.
            unsafe { $store(words[..$words].as_mut_ptr().cast(), register) }
        }

        #[inline(always)]
        fn splat(self, word: u64) -> $register {
            // SAFETY: `self` proves the instruction.
            unsafe { $splat(word as i64) }
        }

        #[inline(always)]
        fn or(self, a: $register, b: $register) -> $register {
            // SAFETY: `self` proves the instruction.
            unsafe { $or(a, b) }
        }

        #[inline(always)]
        fn xor(self, a: $register, b: $register) -> $register {
            // SAFETY: `self` proves the instruction.
            unsafe { $xor(a, b) }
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
                let (table, nibble) = (self.load(&ONES), self.splat(u64::from_le_bytes([15; 8])));
                let low = $look_up(table, $and(bits, nibble));
                let high = $look_up(table, $and($shift::<4>(bits), nibble));
                $add(sums, $add(low, high))
            }
        }
    };
}

impl Simd for Avx2 {
    common_operations! {
        4, __m256i, _mm256_loadu_si256, _mm256_storeu_si256,
        _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256,
        _mm256_add_epi8, _mm256_set1_epi64x, _mm256_srli_epi16, _mm256_shuffle_epi8
    }

    #[inline(always)]
    fn is_zero(self, register: __m256i) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(register, _mm256_setzero_si256())) == -1 }
    }

    #[inline(always)]
    fn compress(self, test: __m256i, values: __m256i, kept: &mut [u64]) -> usize {
        // SAFETY: `self` proves the instructions, and the pointer is to the 32 bytes of an array.
        unsafe {
            let is_zero = _mm256_cmpeq_epi64(test, _mm256_setzero_si256());
            let zeros = _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as usize;
            let order = _mm256_loadu_si256(HALVES_TO_KEEP[zeros].as_ptr().cast());
            self.store(_mm256_permutevar8x32_epi32(values, order), kept);
            (zeros ^ 15).count_ones() as usize
        }
    }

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
    common_operations! {
        8, __m512i, _mm512_loadu_si512, _mm512_storeu_si512,
        _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512,
        _mm512_add_epi8, _mm512_set1_epi64, _mm512_srli_epi16, _mm512_shuffle_epi8
    }

    #[inline(always)]
    fn is_zero(self, register: __m512i) -> bool {
        // SAFETY: `self` proves the instruction.
        unsafe { _mm512_test_epi64_mask(register, register) == 0 }
    }

    #[inline(always)]
    fn compress(self, test: __m512i, values: __m512i, kept: &mut [u64]) -> usize {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let keep = _mm512_test_epi64_mask(test, test);
            // Compressing straight to memory is very slow on some CPUs.
            self.store(_mm512_maskz_compress_epi64(keep, values), kept);
            keep.count_ones() as usize
        }
    }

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

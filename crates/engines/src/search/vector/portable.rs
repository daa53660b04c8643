//! The operations in plain Rust, which the compiler vectorises as far as the target allows.

use super::{Simd, Words, lane_bits};

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Simd for Portable {
    const WORDS: usize = 2;

    type Register = [u64; 2];

    #[inline(always)]
    fn load(self, words: &[u64]) -> [u64; 2] {
        [words[0], words[1]]
    }

    #[inline(always)]
    fn store(self, register: [u64; 2], words: &mut [u64]) {
        words[..2].copy_from_slice(&register);
    }

    #[inline(always)]
    fn splat(self, word: u64) -> [u64; 2] {
        [word; 2]
    }

    #[inline(always)]
    fn or(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] | b[0], a[1] | b[1]]
    }

    #[inline(always)]
    fn xor(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn is_zero(self, register: [u64; 2]) -> bool {
        register[0] | register[1] == 0
    }

    #[inline(always)]
    fn compress(self, test: [u64; 2], values: [u64; 2], kept: &mut [u64]) -> usize {
        let (kept, [first, second]) = (&mut kept[..2], test.map(|word| usize::from(word != 0)));
        kept[0] = values[0];
        kept[first] = values[1];
        first + second
    }

    #[inline(always)]
    fn and(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] & b[0], a[1] & b[1]]
    }

    #[inline(always)]
    fn add_ones(self, sums: [u64; 2], bits: [u64; 2]) -> [u64; 2] {
        [sums[0] + ones_by_byte(bits[0]), sums[1] + ones_by_byte(bits[1])]
    }

    #[inline(always)]
    fn fewest_ones<const N: usize>(
        self,
        a: &[Words; N],
        b: &[Words; N],
        both: &mut [Words; N],
    ) -> u16 {
        // Signed, because that is the minimum which every x86-64 has.
        let (mut least, shift) = (i16::MAX, lane_bits(N));
        for (i, ((a, b), both)) in a.iter().zip(b).zip(both).enumerate() {
            for lane in 0..Words::LANES {
                both.0[lane] = a.0[lane] & b.0[lane];
                let offset = ((i * Words::LANES + lane) as u16).wrapping_add(0x8000 - (1 << shift));
                least = least
                    .min(((both.0[lane].count_ones() as u16) << shift).wrapping_add(offset) as i16);
            }
        }
        least as u16 ^ 0x8000
    }
}

#[inline(always)]
fn ones_by_byte(bits: u64) -> u64 {
    let every = |byte| u64::from_le_bytes([byte; 8]);
    let twos = bits - (bits >> 1 & every(0x55));
    let fours = (twos & every(0x33)) + (twos >> 2 & every(0x33));
    (fours + (fours >> 4)) & every(0x0f)
}

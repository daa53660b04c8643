//! Runs a kernel with the widest instructions that the CPU has.
//!
//! A kernel is safe code over the few operations of [`Simd`], and is compiled once for each
//! instruction set. The portable one is the reference that the others are tested against.

use std::fmt;

mod portable;
mod simd;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use simd::{Kernel, Simd, Words, lane_bits};

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VectorPath(Set);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Set {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    Portable,
}

impl VectorPath {
    /// The path that runs everywhere.
    pub const PORTABLE: Self = Self(Set::Portable);

    /// The paths that this CPU can run, the fastest first.
    pub fn available() -> Vec<Self> {
        let sets = [
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Set::Avx2),
            Some(Set::Portable),
        ];
        sets.into_iter().flatten().map(Self).collect()
    }

    /// The fastest path of this CPU.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(_) => "avx2",
            Set::Portable => "portable",
        }
    }

    /// Compiles plain code, which must be `#[inline(always)]`, for this instruction set.
    #[inline(always)]
    pub(crate) fn with(self, work: impl FnOnce()) {
        struct Plain<F>(F);
        impl<F: FnOnce()> Kernel for Plain<F> {
            #[inline(always)]
            fn run<S: Simd>(self, _: S) {
                self.0();
            }
        }
        self.run(Plain(work));
    }

    pub(crate) fn run(self, kernel: impl Kernel) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Set::Avx512(set) => set.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Set::Avx2(set) => set.run(kernel),
            Set::Portable => kernel.run(portable::Portable),
        }
    }
}

impl fmt::Debug for VectorPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngCore;

    use super::*;

    struct EveryOperation;

    impl Kernel for EveryOperation {
        fn run<S: Simd>(self, simd: S) {
            let mut random = rand_pcg::Pcg32::new(1, 1);
            for round in 0..2_000 {
                let mut words = || {
                    std::array::from_fn(|_| random.next_u64() * u64::from(random.next_u32() % 2))
                };
                on_words(simd, words(), words());

                let always = if round % 2 == 0 { 0 } else { 0x8111 };
                fewest_ones::<8>(simd, 128, || random.next_u32() as u16 | always);
                fewest_ones::<16>(simd, 256, || random.next_u32() as u16 | always);
            }
        }
    }

    fn on_words<S: Simd>(simd: S, a: [u64; 8], b: [u64; 8]) {
        let (first, second, mut result) = (simd.load(&a), simd.load(&b), [0; 8]);
        let mut words = |register| {
            simd.store(register, &mut result);
            result[..S::WORDS].to_vec()
        };
        let each = |operation: fn(u64, u64) -> u64| {
            Vec::from_iter((0..S::WORDS).map(|i| operation(a[i], b[i])))
        };
        assert_eq!(words(simd.and(first, second)), each(|a, b| a & b));
        assert_eq!(words(simd.or(first, second)), each(|a, b| a | b));
        assert_eq!(words(simd.xor(first, second)), each(|a, b| a ^ b));
        assert_eq!(words(simd.splat(a[0])), vec![a[0]; S::WORDS]);
        assert_eq!(simd.is_zero(first), a[..S::WORDS].iter().all(|&word| word == 0));
        let sums = simd.and(first, simd.splat(u64::from_le_bytes([127; 8])));
        let added = |a: u64, b: u64| {
            let byte = |i: usize| a.to_le_bytes()[i] % 128 + b.to_le_bytes()[i].count_ones() as u8;
            u64::from_le_bytes(std::array::from_fn(byte))
        };
        assert_eq!(words(simd.add_ones(sums, second)), each(added));
        let kept = simd.compress(first, second, &mut result);
        let wanted = (0..S::WORDS).filter(|&i| a[i] != 0).map(|i| b[i]);
        assert_eq!(result[..kept], Vec::from_iter(wanted));
    }

    fn fewest_ones<const N: usize>(simd: impl Simd, unit: u16, mut lane: impl FnMut() -> u16) {
        let [a, b, mut both]: [[Words; N]; 3] = std::array::from_fn(|_| {
            std::array::from_fn(|_| Words(std::array::from_fn(|_| lane())))
        });
        let least = simd.fewest_ones(&a, &b, &mut both);
        let lanes: Vec<_> =
            (0..16 * N).map(|i| a[i / 16].0[i % 16] & b[i / 16].0[i % 16]).collect();
        assert_eq!(both.map(|words| words.0).concat(), lanes);
        let lanes = (0..).zip(lanes).filter(|&(_, lane)| lane != 0);
        let keys = lanes.map(|(i, lane)| unit * (lane.count_ones() as u16 - 1) + i);
        assert_eq!(Some(least), keys.min());
    }

    #[test]
    fn every_path_of_this_cpu_computes_what_the_operations_say() {
        VectorPath::available().into_iter().for_each(|path| path.run(EveryOperation));
    }
}

//! The few operations that a kernel may use.

/// Sixteen lanes of sixteen bits.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Words(pub(crate) [u16; Words::LANES]);

impl Words {
    pub(crate) const LANES: usize = 16;
}

/// How many low bits of a key hold the index of a lane among so many vectors. With seven, AVX2
/// saves an instruction.
pub(crate) const fn lane_bits(vectors: usize) -> u32 {
    if vectors * Words::LANES <= 1 << 7 { 7 } else { 8 }
}

/// An instruction set. A value of such a type proves that this CPU has it.
pub(crate) trait Simd: Copy {
    /// How many words of 64 bits a register holds.
    const WORDS: usize;

    type Register: Copy;

    /// The first `WORDS` words.
    fn load(self, words: &[u64]) -> Self::Register;

    fn store(self, register: Self::Register, words: &mut [u64]);

    /// This word, again and again.
    fn splat(self, word: u64) -> Self::Register;

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn is_zero(self, register: Self::Register) -> bool;

    /// Writes to the start of `kept` those words of `values` whose word of `test` is not zero, and
    /// returns how many they are. It may write `WORDS` words, and has no branch.
    fn compress(self, test: Self::Register, values: Self::Register, kept: &mut [u64]) -> usize;

    /// Adds the number of ones in each byte of `bits` to that byte of `sums`, which must not
    /// overflow.
    fn add_ones(self, sums: Self::Register, bits: Self::Register) -> Self::Register;

    /// Writes `a & b` to `both`, and returns the least key of its lanes: ones − 1, and below that
    /// the lane's index in [`lane_bits`]. Without ones it wraps around to the largest values.
    fn fewest_ones<const N: usize>(
        self,
        a: &[Words; N],
        b: &[Words; N],
        both: &mut [Words; N],
    ) -> u16;
}

/// Work whose `run`, with all that it calls in its loops, is `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run<S: Simd>(self, simd: S);
}

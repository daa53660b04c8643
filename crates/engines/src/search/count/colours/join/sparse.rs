//! Takes the partners in a leaf one by one, where they are rare.
//!
//! A branch on "is there one?" would often be mispredicted. So a batch of streamed placements goes
//! through three passes, each of which packs what the next one needs: the placements that have a partner,
//! their words of partners that are not zero, and the lowest bit of each word, until no bit is left.
//!
//! A pass always writes the next free slot, and moves on only if it keeps the item. No index reaches the
//! end of its array: each `%` and `min` only shows the compiler so, which spares a check of the bounds.

use super::leaf::{LEAF, WORDS};
use super::sieve::{SieveKernel, Tables};
use super::table::{Band, row_of};
use crate::search::count::colours::placement::Placement;
use crate::search::vector::Simd;

/// So many streamed placements go through the passes together.
const BATCH: usize = 256;
const MOST_WORDS: usize = WORDS * BATCH;

/// Memory for the passes.
pub(super) struct Passes {
    /// The streamed placements that have a partner.
    partnered: [Placement; BATCH],
    /// Words of partners that are not zero. The place of each is its row's first cell times the size
    /// of a leaf, plus its first bit.
    words: [u64; MOST_WORDS + WORDS],
    places: [u64; MOST_WORDS + WORDS],
    /// The cell of one partner of each.
    cells: [u32; MOST_WORDS],
}

impl Default for Passes {
    fn default() -> Self {
        Self { partnered: [0; _], words: [0; _], places: [0; _], cells: [0; _] }
    }
}

pub(super) struct Sparse<'a, 'b> {
    pub(super) streamed: &'a [Placement],
    /// The column of the table for each bit.
    pub(super) cols: &'a [u16; LEAF],
    pub(super) band: &'a mut Band<'b>,
    pub(super) passes: &'a mut Passes,
}

impl SieveKernel for Sparse<'_, '_> {
    #[inline(always)]
    fn run<S: Simd, const BYTES: usize>(self, simd: S, tables: Tables<BYTES>) {
        let Self { streamed, cols, band, passes } = self;
        for batch in streamed.chunks(BATCH) {
            let count = passes.keep_those_with_a_partner(simd, tables, batch);
            let mut words = passes.keep_words_of_partners(simd, tables, count, band.width);
            while words > 0 {
                let with_more = passes.take_first_partners(words, cols);
                for &cell in &passes.cells[..words] {
                    band.cells[cell as usize] = band.cells[cell as usize].saturating_add(1);
                }
                words = with_more;
            }
        }
    }
}

/// Each pass returns how many items it kept.
impl Passes {
    #[inline(always)]
    fn keep_those_with_a_partner<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        tables: Tables<BYTES>,
        batch: &[Placement],
    ) -> usize {
        let mut kept = 0;
        for &placement in batch {
            let mut any = simd.splat(0);
            for word in (0..WORDS).step_by(S::WORDS) {
                any = simd.or(any, tables.partners(simd, placement, word));
            }
            self.partnered[kept % BATCH] = placement;
            kept += usize::from(!simd.is_zero(any));
        }
        kept
    }

    #[inline(always)]
    fn keep_words_of_partners<S: Simd, const BYTES: usize>(
        &mut self,
        simd: S,
        tables: Tables<BYTES>,
        count: usize,
        width: usize,
    ) -> usize {
        const FIRST_BITS: [u64; WORDS] = [0, 64, 128, 192, 256, 320, 384, 448];
        let mut kept = 0;
        for &placement in &self.partnered[..count] {
            let row = simd.splat((row_of::<BYTES>(placement) * width * LEAF) as u64);
            for word in (0..WORDS).step_by(S::WORDS) {
                let (partners, next) = (tables.partners(simd, placement, word), kept % MOST_WORDS);
                let places = simd.or(row, simd.load(&FIRST_BITS[word..]));
                simd.compress(partners, places, &mut self.places[next..]);
                kept += simd.compress(partners, partners, &mut self.words[next..]);
            }
        }
        kept
    }

    /// Writes the cell of each word's first partner, and keeps the words that have more.
    #[inline(always)]
    fn take_first_partners(&mut self, words: usize, cols: &[u16; LEAF]) -> usize {
        let mut kept = 0;
        for next in 0..words.min(MOST_WORDS) {
            let (word, place) = (self.words[next], self.places[next]);
            let col = cols[(place as usize + word.trailing_zeros() as usize) % LEAF];
            self.cells[next] = (place as usize / LEAF) as u32 + u32::from(col);
            let rest = word & word.wrapping_sub(1);
            (self.words[kept % MOST_WORDS], self.places[kept % MOST_WORDS]) = (rest, place);
            kept += usize::from(rest != 0);
        }
        kept
    }
}

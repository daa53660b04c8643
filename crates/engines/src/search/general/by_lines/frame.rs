//! The lines of a frame or a board, as bits.
//!
//! A square's *rising* diagonal is its row plus its column. Its *falling* one is its row plus its column counted
//! from the right. So in both directions the diagonals of a column are its rows, shifted.

/// The rows of a column are the bits of one word.
pub(super) const MAX_SIDE: u32 = 64;

/// The bits with an even place. On a board of any size, the diagonals of one colour have those or the others.
pub(super) const EVEN: u128 = u128::MAX / 3;

/// Some rows, columns, rising diagonals and falling ones.
pub(super) type Lines = [u128; 4];

/// A direction, by its place in [`Lines`], and the place of a bit.
pub(super) type Line = (usize, u32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub(super) height: u32,
    pub(super) width: u32,
}

impl Frame {
    #[inline(always)]
    pub(super) fn is_square(self) -> bool {
        self.height == self.width
    }

    #[inline(always)]
    pub(super) fn column(self, col: u32) -> Column {
        Column { from_left: col, from_right: self.width - 1 - col }
    }

    /// The top row and the bottom row.
    #[inline(always)]
    pub(super) fn outer_rows(self) -> u64 {
        1 | 1 << (self.height - 1)
    }

    #[inline(always)]
    pub(super) fn outer_cols(self) -> u64 {
        1 | 1 << (self.width - 1)
    }
}

/// Some rising diagonals, and some falling ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Diagonals {
    pub(super) rising: u128,
    pub(super) falling: u128,
}

impl Diagonals {
    #[inline(always)]
    pub(super) fn with(self, other: Self) -> Self {
        Self { rising: self.rising | other.rising, falling: self.falling | other.falling }
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        Self { rising: self.rising & !other.rising, falling: self.falling & !other.falling }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.rising | self.falling == 0
    }
}

/// Turns rows into diagonals and back. A shift is below 64, and saying so spares a branch.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub(super) from_left: u32,
    from_right: u32,
}

impl Column {
    #[inline(always)]
    pub(super) fn rising(self, rows: u64) -> u128 {
        u128::from(rows) << (self.from_left % 64)
    }

    #[inline(always)]
    pub(super) fn falling(self, rows: u64) -> u128 {
        u128::from(rows) << (self.from_right % 64)
    }

    #[inline(always)]
    pub(super) fn diagonals(self, rows: u64) -> Diagonals {
        Diagonals { rising: self.rising(rows), falling: self.falling(rows) }
    }

    #[inline(always)]
    pub(super) fn on_rising(self, diagonals: u128) -> u64 {
        (diagonals >> (self.from_left % 64)) as u64
    }

    #[inline(always)]
    pub(super) fn on_falling(self, diagonals: u128) -> u64 {
        (diagonals >> (self.from_right % 64)) as u64
    }

    /// The rows in which the column meets none of these.
    #[inline(always)]
    pub(super) fn missed_by(self, diagonals: Diagonals) -> u64 {
        !(self.on_rising(diagonals.rising) | self.on_falling(diagonals.falling))
    }
}

/// The first so many lines, of which there is one at least.
#[inline(always)]
pub(super) fn first(lines: u32) -> u64 {
    u64::MAX >> (64 - lines)
}

/// Some of so many lines, counted from the other end.
#[inline(always)]
pub(super) fn mirrored(some: u64, lines: u32) -> u64 {
    some.reverse_bits() >> (64 - lines)
}

/// Whether the rows that are decided already show that the mirror image is the lesser set.
#[inline(always)]
pub(super) fn is_mirror_of_lesser(empty: u64, undecided: u64, height: u32) -> bool {
    mirrored(undecided, height) == undecided && mirrored(empty, height) < empty
}

#[inline(always)]
pub(super) fn lowest(set: u128) -> u128 {
    set & set.wrapping_neg()
}

#[inline(always)]
pub(super) fn members(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

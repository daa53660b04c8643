//! Sets of rows or of columns.

/// The most open rows, or columns, of one parity.
pub(super) const SIDE: usize = u16::BITS as usize;

/// Some of the open rows, or columns, of one parity. They count from 0, and each is a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lines(pub(super) u16);

impl Lines {
    /// Every choice of so many lines among so many, in rising order.
    pub(super) fn choices(count: usize, among: usize) -> Vec<Self> {
        let all = (0..1u32 << among).map(|bits| Self(bits as u16));
        all.filter(|lines| lines.len() == count).collect()
    }

    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its place in a table of all sets.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn with(self, line: usize) -> Self {
        Self(self.0 | 1 << line)
    }

    pub(super) fn others(self, among: usize) -> Self {
        Self(self.0 ^ u16::MAX.unbounded_shr((SIDE - among) as u32))
    }

    pub(super) fn reversed(self, among: usize) -> Self {
        Self(self.0.reverse_bits().unbounded_shr((SIDE - among) as u32))
    }

    /// The first line, or 0 if there is none, and the others.
    #[inline(always)]
    pub(super) fn split_first(self) -> (usize, Self) {
        (self.0.trailing_zeros() as usize % SIDE, Self(self.0 & self.0.wrapping_sub(1)))
    }

    #[inline(always)]
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (first, rest) = self.split_first();
            (std::mem::replace(&mut self, rest).0 != 0).then_some(first)
        })
    }
}

impl std::ops::BitAnd for Lines {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

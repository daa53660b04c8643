//! A set of small numbers, in W words.

use std::ops::{BitAnd, Sub};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub(super) const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    pub(super) fn contains(&self, member: u32) -> bool {
        self.0[member as usize / 64 % W] >> (member % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, member: u32) {
        self.0[member as usize / 64 % W] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, member: u32) {
        self.0[member as usize / 64 % W] &= !(1 << (member % 64));
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn members(self) -> Members<W> {
        Members { word: self.0[0], at: 0, set: self }
    }
}

pub(super) struct Members<const W: usize> {
    word: u64,
    at: usize,
    set: Set<W>,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        while self.word == 0 {
            self.at += 1;
            self.word = *self.set.0.get(self.at)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some((64 * self.at + bit) as u32)
    }
}

impl<const W: usize> FromIterator<u32> for Set<W> {
    fn from_iter<I: IntoIterator<Item = u32>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<const W: usize> BitAnd for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
        self
    }
}

impl<const W: usize> Sub for Set<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= !other);
        self
    }
}

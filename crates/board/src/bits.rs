//! A set of small numbers, in W words. The searches over constraints and the hints keep their squares in it.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

/// The type of the numbers. The searches keep theirs small, and the hints index tables with theirs.
pub trait Member: Copy {
    /// The place of its bit.
    fn index(self) -> usize;
    /// The number whose bit has this place.
    fn at(index: usize) -> Self;
}

impl Member for u32 {
    #[inline(always)]
    fn index(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn at(index: usize) -> Self {
        index as Self
    }
}

impl Member for usize {
    #[inline(always)]
    fn index(self) -> usize {
        self
    }

    #[inline(always)]
    fn at(index: usize) -> Self {
        index
    }
}

/// A set of numbers below 64 × W. A larger number wraps round, which spares the searches a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitSet<T, const W: usize>([u64; W], PhantomData<T>);

impl<T: Member, const W: usize> BitSet<T, W> {
    /// The set without members.
    pub const EMPTY: Self = Self([0; W], PhantomData);

    /// The set of one member.
    #[inline]
    pub fn of(member: T) -> Self {
        Self::from_iter([member])
    }

    /// Whether the number is a member.
    #[inline(always)]
    pub fn contains(&self, member: T) -> bool {
        self.0[member.index() / 64 % W] >> (member.index() % 64) & 1 != 0
    }

    /// Adds a member.
    #[inline(always)]
    pub fn insert(&mut self, member: T) {
        self.0[member.index() / 64 % W] |= 1 << (member.index() % 64);
    }

    /// Adds the members of another set.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for word in 0..W {
            self.0[word] |= other.0[word];
        }
    }

    /// Takes a member out.
    #[inline(always)]
    pub fn remove(&mut self, member: T) {
        self.0[member.index() / 64 % W] &= !(1 << (member.index() % 64));
    }

    /// How many members it has.
    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The same, and faster where most words are empty and the code is built for CPUs that cannot count bits.
    #[inline]
    pub fn sparse_len(&self) -> u32 {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones()).sum()
    }

    /// Whether it has no member.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The least member.
    #[inline]
    pub fn first(&self) -> Option<T> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(T::at(64 * word + self.0[word].trailing_zeros() as usize))
    }

    /// The members, in order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        Members { word: self.0[0], at: 0, set: self }
    }
}

#[derive(Clone)]
struct Members<T, const W: usize> {
    word: u64,
    at: usize,
    set: BitSet<T, W>,
}

impl<T: Member, const W: usize> Iterator for Members<T, W> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.word == 0 {
            self.at += 1;
            self.word = *self.set.0.get(self.at)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(T::at(64 * self.at + bit))
    }
}

impl<T: Member, const W: usize> FromIterator<T> for BitSet<T, W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Member, const W: usize> BitAnd for BitSet<T, W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        for word in 0..W {
            self.0[word] &= other.0[word];
        }
        self
    }
}

impl<T: Member, const W: usize> BitOr for BitSet<T, W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        for word in 0..W {
            self.0[word] |= other.0[word];
        }
        self
    }
}

impl<T: Member, const W: usize> Sub for BitSet<T, W> {
    type Output = Self;

    #[inline(always)]
    fn sub(mut self, other: Self) -> Self {
        for word in 0..W {
            self.0[word] &= !other.0[word];
        }
        self
    }
}

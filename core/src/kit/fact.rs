//! Writing a state into its digest fact by fact, in an order that the rule set spells out.

use std::sync::Arc;

use crate::play::{Digest, SealId};
use crate::{PerSeat, Seat};

pub(crate) trait Fact {
    fn write(&self, digest: &mut Digest);
}

/// Writes each of some values.
macro_rules! facts {
    ($digest:expr; $($fact:expr),+ $(,)?) => {{
        $($crate::kit::fact::Fact::write(&$fact, $digest);)+
    }};
}

/// Makes a struct a fact. Every field must be listed, so a new one cannot be forgotten.
macro_rules! fields_are_facts {
    ($name:ident { $($field:ident),+ $(,)? }) => {
        impl $crate::kit::fact::Fact for $name {
            fn write(&self, digest: &mut $crate::play::Digest) {
                let $name { $($field),+ } = self;
                $($crate::kit::fact::Fact::write($field, digest);)+
            }
        }
    };
}

/// Makes facts of numbers, and of plain enums by their discriminants.
macro_rules! numbers_are_facts {
    ($($number:ty),+) => {$(
        impl $crate::kit::fact::Fact for $number {
            fn write(&self, digest: &mut $crate::play::Digest) {
                digest.number(*self as i64);
            }
        }
    )+};
}
pub(crate) use {facts, fields_are_facts, numbers_are_facts};

numbers_are_facts!(bool, i8, u8, u16, u32, Seat);

impl Fact for str {
    fn write(&self, digest: &mut Digest) {
        digest.text(self);
    }
}

impl Fact for SealId {
    fn write(&self, digest: &mut Digest) {
        digest.number(self.0);
    }
}

impl<T: Fact + ?Sized> Fact for &T {
    fn write(&self, digest: &mut Digest) {
        T::write(self, digest);
    }
}

impl<T: Fact + ?Sized> Fact for Arc<T> {
    fn write(&self, digest: &mut Digest) {
        T::write(self, digest);
    }
}

impl<T: Fact> Fact for Option<T> {
    fn write(&self, digest: &mut Digest) {
        digest.number(self.is_some());
        self.iter().for_each(|fact| fact.write(digest));
    }
}

impl<T: Fact> Fact for Vec<T> {
    fn write(&self, digest: &mut Digest) {
        digest.count(self.len());
        self.iter().for_each(|fact| fact.write(digest));
    }
}

impl<T: Fact> Fact for PerSeat<T> {
    fn write(&self, digest: &mut Digest) {
        self.0.iter().for_each(|fact| fact.write(digest));
    }
}

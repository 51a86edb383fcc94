//! Writing a state into its digest fact by fact, in an order that the rule set spells out.
//!
//! The two macros take a type apart with no `..`, so a new field or variant does not compile until
//! it is listed. The bytes are frozen with the revision, and the games differ in how they write
//! what is missing or how long a list is: hence `OrNone`, `Each` and `Numbers`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::play::{Digest, SealId};
use crate::{PerSeat, Seat};

pub(crate) trait Fact {
    fn write(&self, digest: &mut Digest);
}

/// Makes facts of structs. `Name { a, b }` writes the fields in that order, and
/// `Name { a, b, c: _ } => FACT` writes what is made of them. Say why a field is left out.
macro_rules! fields_are_facts {
    ($($Name:ident $fields:tt $(=> $fact:expr)?),+ $(,)?) => {$(
        impl $crate::kit::fact::Fact for $Name {
            #[deny(unused_variables)]
            fn write(&self, digest: &mut $crate::play::Digest) {
                $crate::kit::fact::fields_are_facts!(@write self, digest, $Name $fields $($fact)?);
            }
        }
    )+};
    (@write $it:expr, $digest:ident, $Name:ident { $($field:ident),* $(,)? }) => {
        let $Name { $($field),* } = $it;
        $($crate::kit::fact::Fact::write($field, $digest);)*
        let _ = $digest;
    };
    (@write $it:expr, $digest:ident, $Name:ident ($($field:ident),+)) => {
        let $Name($($field),+) = $it;
        $($crate::kit::fact::Fact::write($field, $digest);)+
    };
    (
        @write $it:expr, $digest:ident,
        $Name:ident { $($field:ident $(: $as:tt)?),+ $(,)? } $fact:expr
    ) => {
        let $Name { $($field $(: $as)?),+ } = $it;
        $crate::kit::fact::Fact::write(&$fact, $digest);
    };
}

/// Makes a fact of an enum, as `match` would: each arm gives what is written.
macro_rules! variants_are_facts {
    ($Name:ident {
        $($Variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })? => $fact:expr,)+
    }) => {
        impl $crate::kit::fact::Fact for $Name {
            #[deny(unused_variables)]
            fn write(&self, digest: &mut $crate::play::Digest) {
                match self {$(
                    $Name::$Variant $(($($item),+))? $({ $($field),+ })? => {
                        $crate::kit::fact::Fact::write(&$fact, digest)
                    }
                )+}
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
pub(crate) use {fields_are_facts, numbers_are_facts, variants_are_facts};

numbers_are_facts!(bool, i8, u8, u16, i32, u32, usize, Seat);
fields_are_facts!(SealId(number));

/// Implements `Fact` for a type by way of another fact.
macro_rules! written_as {
    ($([$($generics:tt)*] $Type:ty: |$it:pat_param| $fact:expr;)+) => {$(
        impl<$($generics)*> Fact for $Type {
            fn write(&self, digest: &mut Digest) {
                let $it = self;
                Fact::write(&$fact, digest);
            }
        }
    )+};
}

// A list, or an option, is its length and then its items. An array's length never varies.
written_as! {
    [] String: |text| *text.as_str();
    [T: Fact + ?Sized] &T: |fact| **fact;
    [T: Fact + ?Sized] Arc<T>: |fact| **fact;
    [T: Fact] Option<T>: |item| *item.as_slice();
    [T: Fact] [T]: |items| (items.len(), Each(items));
    [T: Fact] Vec<T>: |items| *items.as_slice();
    [T: Fact] VecDeque<T>: |items| (items.len(), Each(items));
    [T: Fact] BTreeSet<T>: |items| (items.len(), Each(items));
    [K: Fact, V: Fact] BTreeMap<K, V>: |items| (items.len(), Each(items));
    [T: Fact, const N: usize] [T; N]: |items| Each(items);
    [T: Fact] PerSeat<T>: |PerSeat(both)| *both;
}

/// A tuple is its parts in turn.
macro_rules! tuples_are_facts {
    () => {};
    ($First:ident $($Part:ident)*) => {
        impl<$First: Fact, $($Part: Fact),*> Fact for ($First, $($Part),*) {
            #[expect(non_snake_case, reason = "each part is named for its type")]
            fn write(&self, digest: &mut Digest) {
                let ($First, $($Part),*) = self;
                $First.write(digest);
                $($Part.write(digest);)*
            }
        }
        tuples_are_facts!($($Part)*);
    };
}
tuples_are_facts!(A B C D E F G H I J);

impl Fact for str {
    fn write(&self, digest: &mut Digest) {
        digest.text(self);
    }
}

/// Items without their count.
pub struct Each<Items>(pub Items);

impl<Items: IntoIterator<Item: Fact> + Clone> Fact for Each<Items> {
    fn write(&self, digest: &mut Digest) {
        for item in self.0.clone() {
            item.write(digest);
        }
    }
}

/// The fact, or -1.
pub struct OrNone<'a, T>(pub &'a Option<T>);

impl<T: Fact> Fact for OrNone<'_, T> {
    fn write(&self, digest: &mut Digest) {
        match self.0 {
            Some(fact) => fact.write(digest),
            None => (-1).write(digest),
        }
    }
}

/// How many numbers a fact makes, and then the fact.
pub struct Numbers<T>(pub T);

impl<T: Fact> Fact for Numbers<T> {
    fn write(&self, digest: &mut Digest) {
        digest.counted(|digest| self.0.write(digest));
    }
}

/// Flags as the digits of one binary number that begins with `high`.
pub fn bits(high: u8, flags: impl IntoIterator<Item = bool>) -> u32 {
    let push = |bits, flag| bits << 1 | u32::from(flag);
    flags.into_iter().fold(high.into(), push)
}

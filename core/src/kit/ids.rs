//! Typed numbers for hexes, units and the like, so that one kind cannot index another's list.

macro_rules! ids {
    ($($(#[$doc:meta])* $Id:ident($size:ty);)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $Id(pub $size);

        impl $Id {
            pub fn index(self) -> usize {
                self.0.into()
            }

            /// The ids of a list so long.
            #[allow(dead_code, reason = "not every kind of id is walked through")]
            pub fn below(count: usize) -> impl Iterator<Item = $Id> + Clone {
                (0..count).map(|index| $Id(index as $size))
            }
        }

        impl From<$size> for $Id {
            fn from(number: $size) -> $Id {
                $Id(number)
            }
        }

        impl From<$Id> for $size {
            fn from(id: $Id) -> $size {
                id.0
            }
        }

        $crate::kit::fact::fields_are_facts!($Id(number));
    )+};
}

/// Lets ids index a struct that holds their lists. `mut` lets them write too.
macro_rules! indexed {
    ($Owner:ty { $($Id:ty => $($field:ident).+: $Item:ty,)+ }) => {$(
        impl std::ops::Index<$Id> for $Owner {
            type Output = $Item;

            fn index(&self, id: $Id) -> &$Item {
                &self.$($field).+[id.index()]
            }
        }
    )+};
    (mut $Owner:ty { $($Id:ty => $($field:ident).+: $Item:ty,)+ }) => {
        $crate::kit::ids::indexed!($Owner { $($Id => $($field).+: $Item,)+ });
        $(impl std::ops::IndexMut<$Id> for $Owner {
            fn index_mut(&mut self, id: $Id) -> &mut $Item {
                &mut self.$($field).+[id.index()]
            }
        })+
    };
}
pub(crate) use {ids, indexed};

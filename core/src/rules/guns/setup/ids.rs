//! Typed indexes into the lists of the set-up and the battle.

use std::ops::{Index, IndexMut};

macro_rules! lists {
    ($($id:ident => $item:ty,)*) => {$(
        crate::kit::ids::ids!(#[derive(Default)] $id(u16););

        impl $id {
            pub fn all(items: &[$item]) -> impl Iterator<Item = $id> + Clone + use<> {
                (0..items.len() as u16).map($id)
            }

            pub fn find(items: &[$item], wanted: impl Fn(&$item) -> bool) -> Option<$id> {
                $id::all(items).find(|id| wanted(&items[id.index()]))
            }
        }

        impl Index<$id> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self[id.index()]
            }
        }

        impl IndexMut<$id> for Vec<$item> {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self[id.index()]
            }
        }
    )*};
}

lists! {
    AreaId => super::Area,
    PositionId => super::Position,
    RoadId => super::Road,
    CommandId => super::Command,
    FaceId => super::Face,
    KindId => super::Kind,
    BlockId => crate::rules::guns::state::Block,
}

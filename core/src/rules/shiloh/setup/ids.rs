//! The numbers by which the rules know hexes, units and chits.

use crate::kit::fact::Fact;
use crate::kit::ids::ids;
use crate::play::Digest;

ids! {
    UnitId(u8);
    BrigadeId(u8);
    LeaderId(u8);
    /// A kind of event chit.
    ChitId(u8);
}

/// The most of any one thing that an id of one byte can name.
pub const MOST_IDS: usize = 255;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UnitSet([u64; 4]);

impl UnitSet {
    pub fn of(unit: UnitId) -> Self {
        UnitSet::default().with(unit)
    }

    pub fn with(mut self, unit: UnitId) -> Self {
        self.0[unit.index() / 64] |= 1 << (unit.0 % 64);
        self
    }

    pub fn has(self, unit: UnitId) -> bool {
        self.0[unit.index() / 64] >> (unit.0 % 64) & 1 == 1
    }

    pub fn and(self, more: UnitSet) -> Self {
        UnitSet([0, 1, 2, 3].map(|word| self.0[word] | more.0[word]))
    }

    pub fn without(self, others: UnitSet) -> Self {
        UnitSet([0, 1, 2, 3].map(|word| self.0[word] & !others.0[word]))
    }

    pub fn filter(self, mut keep: impl FnMut(UnitId) -> bool) -> Self {
        let mut kept = self;
        for (word, mut rest) in self.0.into_iter().enumerate() {
            while rest != 0 {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                if !keep(UnitId((word * 64) as u8 | bit as u8)) {
                    kept.0[word] &= !(1 << bit);
                }
            }
        }
        kept
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In the order of the set-up.
    pub fn iter(self) -> impl Iterator<Item = UnitId> + Clone {
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                rest = *self.0.get(word + 1)?;
                word += 1;
            }
            let bit = rest.trailing_zeros();
            rest &= rest - 1;
            Some(UnitId((word * 64) as u8 | bit as u8))
        })
    }
}

impl FromIterator<UnitId> for UnitSet {
    fn from_iter<I: IntoIterator<Item = UnitId>>(units: I) -> Self {
        units.into_iter().fold(UnitSet::default(), UnitSet::with)
    }
}

impl Fact for UnitSet {
    fn write(&self, digest: &mut Digest) {
        digest.count(self.len());
        self.iter().for_each(|unit| unit.write(digest));
    }
}

//! Forest fires (25.1).

use crate::kit::fact::variants_are_facts;
use crate::play::Dice;
use crate::rules::bloody_april::prelude::*;
use crate::rules::bloody_april::setup::Fate;

/// 25.11: so many points, before range and shifts, may set a hex alight.
const KINDLING_POINTS: u32 = 16;
/// 25.13, 25.14: the rain puts every fire out.
const DOUSED: u16 = 2300;

#[derive(Clone, Copy, Debug)]
pub enum Blaze {
    /// 25.11: the side that has fired rolls to see whether the woods catch.
    Catch(Seat),
    /// 25.12, 25.13: the hourly roll.
    Burn,
    /// 25.12: which of the woods beside it catches.
    Spread,
    /// 25.15: whatever stands in it leaves, one counter at a time.
    Flee,
}

variants_are_facts!(Blaze {
    Catch(side) => (0, side),
    Burn => (1, 0),
    Spread => (2, 0),
    Flee => (3, 0),
});

impl Field<'_> {
    pub fn is_burning(self, hex: HexId) -> bool {
        self.state.fires.contains(&hex)
    }

    fn can_catch(self, hex: HexId) -> bool {
        self.setup.options.forest_fires
            && self.turn().is_before(DOUSED)
            && self.map()[hex].terrain == Terrain::Woods
            && !self.is_burning(hex)
    }

    /// Where a fire may spread, anticlockwise from the east.
    fn tinder(self, hex: HexId) -> Vec<HexId> {
        let around = self.map().around(hex).map(|(_, next)| next);
        around.filter(|next| self.can_catch(*next)).collect()
    }

    /// The roll that follows some shots at one hex, if they are enough.
    pub fn kindling(self, hex: HexId, shots: &[Shot]) -> Option<Frame> {
        let points: u32 = shots.iter().map(|shot| u32::from(shot.points)).sum();
        let side = self.state[shots.first()?.unit].side;
        (points >= KINDLING_POINTS && self.can_catch(hex))
            .then_some(Frame::Blaze(hex, Blaze::Catch(side)))
    }

    /// 25.17, 9.55: whether a fire lies between two hexes, whatever their heights.
    pub fn is_behind_fire(self, from: HexId, to: HexId) -> bool {
        let map = self.map();
        let burns = |hex| map.at(hex).is_some_and(|hex| self.is_burning(hex));
        !self.state.fires.is_empty() && map[from].hex.between(map[to].hex).flatten().any(burns)
    }
}

impl Blaze {
    pub fn awaited(self, field: Field<'_>, hex: HexId) -> Option<Pending> {
        match self {
            Blaze::Catch(side) => field
                .can_catch(hex)
                .then_some(Pending::Roll(side, Dice::d6(1))),
            Blaze::Burn => Some(Pending::Roll(UNION, Dice::d6(1))),
            // The book rolls for scatter until it gives woods. One roll among them has the same odds.
            Blaze::Spread => {
                let (count, sides) = (1, field.tinder(hex).len() as u8);
                (sides > 1).then_some(Pending::Roll(UNION, Dice { count, sides }))
            }
            Blaze::Flee => None,
        }
    }

    pub fn purpose(self, field: Field<'_>, hex: HexId) -> String {
        let what = match self {
            Blaze::Catch(_) => "woods catching fire",
            Blaze::Spread => "spread of the forest fire",
            Blaze::Burn | Blaze::Flee => "forest fire",
        };
        format!("{what} in {}", field.map().name(hex))
    }

    /// Without a `die` where none was awaited.
    pub fn resolve(self, battle: &mut Battle<'_>, hex: HexId, die: Option<u8>) {
        match (self, die) {
            (Blaze::Catch(_), Some(6)) => battle.ignite(hex),
            (Blaze::Burn, Some(6)) => battle.push(Frame::Blaze(hex, Blaze::Spread)),
            (Blaze::Burn, Some(1)) => {
                battle.state.fires.retain(|fire| *fire != hex);
                battle.tell_of_hex(hex, "has burnt out");
            }
            (Blaze::Spread, _) => {
                let which = usize::from(die.unwrap_or(1) - 1);
                if let Some(&next) = battle.field().tinder(hex).get(which) {
                    battle.ignite(next);
                }
            }
            (Blaze::Flee, _) => {
                // Troops go first, as leaders go with the last of them.
                let stack = battle.state.stack(hex);
                if let Some(id) = stack.min_by_key(|id| !battle.kind(*id).fights()) {
                    let retreat = Retreat::frame(id, 1, Reason::Flames);
                    battle.queue(vec![retreat, Frame::Blaze(hex, self)]);
                }
            }
            (Blaze::Catch(_) | Blaze::Burn, _) => {}
        }
    }
}

impl Battle<'_> {
    fn tell_of_hex(&mut self, hex: HexId, what: &str) {
        self.note(|field| {
            let name = field.map().name(hex);
            Note::new(format!("{name} {what}")).places([name.to_owned()])
        });
    }

    fn ignite(&mut self, hex: HexId) {
        self.state.fires.push(hex);
        self.tell_of_hex(hex, "catches fire");
        self.push(Frame::Blaze(hex, Blaze::Flee));
    }

    /// 25.12. The rolls are the Union's, so they open its Player-Turn.
    pub fn tend_fires(&mut self) {
        if self.field().turn().time.is_multiple_of(100) {
            let fires = self.state.fires.iter();
            self.queue(fires.map(|hex| Frame::Blaze(*hex, Blaze::Burn)).collect());
        }
    }

    pub fn douse_fires(&mut self) {
        if !self.state.fires.is_empty() && !self.field().turn().is_before(DOUSED) {
            self.state.fires.clear();
            self.note(|_| Note::new("The rain puts out the forest fires (25.13)"));
        }
    }

    /// 25.15 breaks off where it tells of a counter that cannot leave. We take it to be lost.
    pub fn perish(&mut self, id: UnitId) {
        self.note(|field| field.note_on(id, "cannot escape the fire").stand_in(true));
        match self.kind(id) {
            Kind::Wagon => self.drill(Drill::Destroy, id),
            kind if kind.fights() => self.lose_strength(id, u8::MAX, false),
            _ => self.lose_leader(id, Fate::Killed),
        }
    }
}

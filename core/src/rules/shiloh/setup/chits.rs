//! The event chits, the schedule that fills the cup, and the Fog of War table.

use std::ops::RangeInclusive;

use super::tables::FACES;
use super::{Forces, cells};
use crate::kit::sides::SIDES;
use crate::rules::shiloh::prelude::*;

pub const FORTUNES: &str = "Fortunes of War";
pub const FOG: &str = "Fog of War";

/// Bounds the cup, and with it the weights of a draw.
const MOST_CHITS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// One regiment moves a hex and assaults, with `amount` more CR.
    Charge,
    /// One hex loses all its Morale Hits.
    Rally,
    /// A shot of `amount` SP at an enemy within `range` of a friend.
    Skirmish,
    /// One hex of infantry fires.
    Firefight,
    /// One regiment moves `amount` MP, and may not Engage.
    March,
    /// One regiment moves `amount` MP, and may Engage.
    CloseUp,
    /// One battery fires or moves.
    Battery,
    /// An enemy battery within `range` of a friend takes a Morale Hit.
    ShakeBattery,
    /// An enemy unit within `range` of a friend is marked Low Ammo.
    LowAmmo,
    /// The enemy's next Full Activation gets its order from a die.
    Confusion,
    /// The side's next activation roll is passed.
    Inspire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    Yes,
    No,
    AfterSurprise,
}

pub struct Chit {
    /// Unique among both sides' chits, and what goes under seal.
    pub name: String,
    pub side: Seat,
    pub event: Event,
    pub amount: u8,
    pub range: u8,
    pub hold: Hold,
    pub stand_in: bool,
}

impl Chit {
    pub fn may_be_held(&self, surprise: bool) -> bool {
        self.hold == Hold::Yes || (self.hold == Hold::AfterSurprise && !surprise)
    }
}

/// Anything that the schedule can put into play or take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Fortunes,
    Fog,
    Leader(LeaderId),
    Chit(ChitId),
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Add(Token),
    Remove(Token),
    Keys(Seat, u8),
    Randoms(Seat, u8),
    Rating(LeaderId, Figure),
    Release(BrigadeId),
    /// The brigade leaves when its side's CIC is next drawn.
    Withdraw(BrigadeId),
    /// 7.3: from now on he falls on this face or less, each time that he is drawn.
    CasualtyCheck(LeaderId, Figure),
}

#[derive(Clone, Copy, Debug)]
pub enum Fog {
    ObscuredFire(Seat),
    /// The side whose unit is tested.
    Elephant(Seat),
    LeaderCasualty,
    FriendlyFire,
    /// Acts as the Fortunes of War chit.
    Fortunes,
    /// One brigade of this leader loses its activation.
    Stall(LeaderId),
}

pub fn chits(source: &Source, forces: &Forces) -> Loaded<Vec<Chit>> {
    let sheet = source.roster("chits.csv", "chit side effect amount range hold", MOST_IDS)?;
    let events = [
        ("charge", Event::Charge),
        ("rally", Event::Rally),
        ("skirmish", Event::Skirmish),
        ("firefight", Event::Firefight),
        ("march", Event::March),
        ("close up", Event::CloseUp),
        ("battery", Event::Battery),
        ("shake battery", Event::ShakeBattery),
        ("low ammo", Event::LowAmmo),
        ("confusion", Event::Confusion),
        ("inspire", Event::Inspire),
    ];
    let holds = [
        ("yes", Hold::Yes),
        ("no", Hold::No),
        ("after surprise", Hold::AfterSurprise),
    ];
    let read = |row: Row<'_>| {
        use Event::{Charge, CloseUp, LowAmmo, March, ShakeBattery, Skirmish};
        let name = cells::name(row, "chit")?;
        if names::position(&name, token_names(forces, &[])).is_some() {
            return Err(row.error(format!(
                "`{name}` is already the name of another chit in the cup"
            )));
        }
        let event = row.one_of("effect", &events)?;
        let needed = |column, users: &[Event]| match users.contains(&event) {
            true => row.number(column, 0..=20),
            false => Ok(0),
        };
        Ok(Chit {
            name,
            side: row.one_of("side", &SIDES)?,
            event,
            amount: needed("amount", &[Charge, Skirmish, March, CloseUp])?,
            range: needed("range", &[Skirmish, ShakeBattery, LowAmmo])?,
            hold: row.one_of("hold", &holds)?,
            stand_in: row.is_stand_in("effect")?,
        })
    };
    sheet.each(read)
}

fn token_names<'a>(forces: &'a Forces, chits: &'a [Chit]) -> impl Iterator<Item = &'a str> + Clone {
    let leaders = forces.leaders.iter().map(|leader| leader.name.as_str());
    let chits = chits.iter().map(|chit| chit.name.as_str());
    [FORTUNES, FOG].into_iter().chain(leaders).chain(chits)
}

fn leader(row: Row<'_>, forces: &Forces) -> Loaded<LeaderId> {
    let known = forces.leaders.iter().map(|leader| &leader.name);
    Ok(LeaderId(row.look_up("subject", known)? as u8))
}

fn change(row: Row<'_>, forces: &Forces, chits: &[Chit]) -> Loaded<Change> {
    let token = || {
        let leaders = forces.leaders.len();
        Ok(match row.look_up("subject", token_names(forces, chits))? {
            0 => Token::Fortunes,
            1 => Token::Fog,
            at if at - 2 < leaders => Token::Leader(LeaderId((at - 2) as u8)),
            at => Token::Chit(ChitId((at - 2 - leaders) as u8)),
        })
    };
    let brigade = || -> Loaded<BrigadeId> {
        let known = forces.brigades.iter().map(|brigade| &brigade.name);
        Ok(BrigadeId(row.look_up("subject", known)? as u8))
    };
    let (side, count) = (
        || row.one_of("subject", &SIDES),
        || row.number("amount", 0..=9),
    );
    let face = || row.figure("amount", 0..=6);
    let actions = [
        "add",
        "remove",
        "keys",
        "randoms",
        "rating",
        "release",
        "withdraw",
        "casualty check",
    ];
    Ok(
        match row.one_of("action", &actions.map(|action| (action, action)))? {
            "add" => Change::Add(token()?),
            "remove" => Change::Remove(token()?),
            "keys" => Change::Keys(side()?, count()?),
            "randoms" => Change::Randoms(side()?, count()?),
            "rating" => Change::Rating(leader(row, forces)?, face()?),
            "release" => Change::Release(brigade()?),
            "withdraw" => {
                let brigade = brigade()?;
                let side = forces.brigades[brigade.index()].side;
                if !forces
                    .leaders
                    .iter()
                    .any(|cic| cic.role == Role::Cic && cic.side == side)
                {
                    return Err(
                        row.error("a brigade is withdrawn by its side's CIC, and there is none")
                    );
                }
                Change::Withdraw(brigade)
            }
            _ => Change::CasualtyCheck(leader(row, forces)?, face()?),
        },
    )
}

/// Each change with the turn at whose start it is made, in order.
pub fn schedule(
    source: &Source,
    forces: &Forces,
    chits: &[Chit],
    turns: &RangeInclusive<Time>,
) -> Loaded<Vec<(Time, Change)>> {
    let sheet = source.roster("schedule.csv", "entry time action subject amount", MOST_IDS)?;
    let (first, last) = (*turns.start(), *turns.end());
    let mut entries = Vec::new();
    for row in sheet.rows() {
        let time = match row.text("time") {
            "" => Some(first),
            text => Time::read(text).filter(|time| turns.contains(time)),
        };
        let fault = || row.expected("time", format!("empty, or a turn from {first} to {last}"));
        entries.push((time.ok_or_else(fault)?, change(row, forces, chits)?, row));
    }
    entries.sort_by_key(|(time, ..)| *time);
    let mut in_play = Vec::new();
    for (_, change, row) in &entries {
        match *change {
            Change::Add(token @ Token::Leader(_)) if in_play.contains(&token) => {
                return Err(row.error("this leader is in play already"));
            }
            Change::Add(_) if in_play.len() == MOST_CHITS => {
                return Err(row.error(format!("{MOST_CHITS} chits at most may be in play")));
            }
            Change::Add(token) => in_play.push(token),
            Change::Remove(token) => {
                let at = in_play.iter().position(|other| *other == token);
                in_play
                    .swap_remove(at.ok_or_else(|| row.error("this chit is not in play by then"))?);
            }
            _ => {}
        }
    }
    Ok(entries
        .into_iter()
        .map(|(time, change, _)| (time, change))
        .collect())
}

/// The result for each face, and whether it is a stand-in.
pub fn fog(source: &Source, forces: &Forces) -> Loaded<Vec<(Fog, bool)>> {
    let sheet = source.chart("fog.csv", "face result subject")?;
    let results = [
        "obscured fire",
        "elephant",
        "leader casualty",
        "friendly fire",
        "fortunes",
        "stall",
    ];
    let read = |row: Row<'_>| {
        let result = match row.one_of("result", &results.map(|result| (result, result)))? {
            "obscured fire" => Fog::ObscuredFire(row.one_of("subject", &SIDES)?),
            "elephant" => Fog::Elephant(row.one_of("subject", &SIDES)?),
            "leader casualty" => Fog::LeaderCasualty,
            "friendly fire" => Fog::FriendlyFire,
            "fortunes" => Fog::Fortunes,
            _ => Fog::Stall(leader(row, forces)?),
        };
        Ok((result, row.is_stand_in("result")?))
    };
    let rows = sheet.rows_for("face", &FACES)?;
    rows.into_iter().map(read).collect()
}

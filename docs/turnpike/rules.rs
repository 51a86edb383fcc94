//! Turnpike, the example of `docs/adding-a-game.md`, which gives its four rules.

use adjutant_core::play::{
    Board, Bot, Choice, Dice, Digest, Edit, Input, Known, Line, Menu, Note, Notes, Outcome,
    Pending, Piece, Place, Point, Refusal, Report, Rules, Strictness, Typed, View,
};
use adjutant_core::scenario::{DataError, MANIFEST, Row, Scenario};
use adjutant_core::{PerSeat, Seat, Stream};
use serde::Deserialize;

pub struct Turnpike;

#[derive(Deserialize)]
struct Manifest {
    turns: u8,
    reserves: u8,
    road: Vec<String>,
}

struct Attack {
    name: String,
    needs: u8,
    gain: usize,
    reserves: u8,
    stand_in: bool,
}

pub struct Setup {
    manifest: Manifest,
    sides: PerSeat<String>,
    attacks: Vec<Attack>,
    revision: u32,
}

/// A row of `attacks.csv`.
#[derive(Clone, Copy)]
pub struct AttackId(usize);

#[derive(Clone)]
pub struct State {
    turn: u32,
    mover: Seat,
    /// An index into the road.
    front: usize,
    reserves: PerSeat<u8>,
    /// The attack that waits for its die.
    declared: Option<AttackId>,
    /// Whose last attack failed. Nobody's has, under revision 1.
    repulsed: PerSeat<bool>,
}

impl Attack {
    fn read(row: Row<'_>) -> Result<Attack, DataError> {
        let name = row.required("attack")?;
        if !name.chars().all(|c| c.is_ascii_lowercase()) {
            return Err(row.expected("attack", "one word in lower case"));
        }
        Ok(Attack {
            name: name.into(),
            needs: row.number("needs", 1..=6)?,
            gain: row.number("gain", 1..=9)?,
            reserves: row.number("reserves", 0..=9)?,
            stand_in: row.origin("needs")?.is_stand_in(),
        })
    }
}

impl Setup {
    fn far_camp(&self) -> usize {
        self.manifest.road.len() - 1
    }

    /// How many places beyond the middle a side has pushed the front.
    fn lead(&self, state: &State, side: Seat) -> i32 {
        let lead = state.front as i32 - self.far_camp() as i32 / 2;
        if side == Seat::First { lead } else { -lead }
    }

    fn affordable(&self, state: &State) -> Vec<AttackId> {
        let all = (0..self.attacks.len()).map(AttackId);
        all.filter(|id| Turnpike::check(self, state, id, Strictness::Full).is_ok())
            .collect()
    }

    /// Rule 4.
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let in_camp = state.front == 0 || state.front == self.far_camp();
        if !in_camp && state.turn <= self.manifest.turns.into() {
            return None;
        }
        let winner = Seat::BOTH
            .into_iter()
            .find(|side| self.lead(state, *side) > 0);
        let verdict = winner.map_or("Draw".into(), |side| format!("{} wins", self.sides[side]));
        let text = format!("{verdict}, at the {}", self.manifest.road[state.front]);
        Some(Outcome { winner, text })
    }

    /// Rule 3.
    fn resolve(&self, state: &mut State, attack: &Attack, die: u8, notes: &mut Notes) {
        let before = self.lead(state, Seat::First);
        let gains = die + u8::from(state.repulsed[state.mover]) >= attack.needs;
        // Revision 2 helps the attack after a failed one, since a run of low dice decided too much.
        if self.revision >= 2 {
            state.repulsed[state.mover] = !gains;
        }
        if gains {
            state.front = match state.mover {
                Seat::First => self.far_camp().min(state.front + attack.gain),
                Seat::Second => state.front.saturating_sub(attack.gain),
            };
        }
        notes.add(|| {
            let worth = 100 * (self.lead(state, Seat::First) - before);
            let text = format!("The front is at the {}", self.manifest.road[state.front]);
            Note::new(text).effect(worth).stand_in(attack.stand_in)
        });
        state.turn += u32::from(state.mover == Seat::Second);
        state.mover = state.mover.other();
    }
}

impl Rules for Turnpike {
    const NAME: &'static str = "turnpike";
    const REVISION: u32 = 2;

    type Setup = Setup;
    type State = State;
    type Order = AttackId;
    /// Turnpike has no secrets.
    type Claim = ();

    fn load(scenario: &Scenario) -> Result<Setup, DataError> {
        let manifest: Manifest = scenario.source.toml(MANIFEST)?;
        let places = manifest.road.len();
        if places < 3 || places.is_multiple_of(2) {
            let cause = "`road` needs an odd number of places, and three at least";
            return Err(DataError::in_file(MANIFEST, cause));
        }
        let columns = ["attack", "needs", "gain", "reserves", "origin"];
        let sheet = scenario.source.sheet("attacks.csv", &columns)?;
        let mut attacks: Vec<Attack> = Vec::new();
        for row in sheet.rows() {
            let attack = Attack::read(row)?;
            if attacks.iter().any(|earlier| earlier.name == attack.name) {
                return Err(row.expected("attack", "different in every row"));
            }
            attacks.push(attack);
        }
        // Or a side without reserves would have no legal order.
        if attacks.iter().all(|attack| attack.reserves > 0) {
            return Err(sheet.error("one attack must cost no reserves"));
        }
        Ok(Setup {
            manifest,
            sides: PerSeat(scenario.header.sides.clone()),
            attacks,
            revision: scenario.revision,
        })
    }

    fn start(setup: &Setup) -> State {
        State {
            turn: 1,
            mover: Seat::First,
            front: setup.far_camp() / 2,
            reserves: PerSeat([setup.manifest.reserves; 2]),
            declared: None,
            repulsed: PerSeat([false; 2]),
        }
    }

    fn pending(setup: &Setup, state: &State) -> Pending {
        match (setup.outcome(state), state.declared) {
            (Some(outcome), _) => Pending::Over(outcome),
            (None, Some(_)) => Pending::Roll(state.mover, Dice::d6(1)),
            (None, None) => Pending::Decide(state.mover),
        }
    }

    fn purpose(setup: &Setup, state: &State) -> String {
        let declared = state.declared.map(|id| Self::print(setup, state, &id));
        declared.unwrap_or_default()
    }

    fn parse(
        setup: &Setup,
        _: &State,
        _: Known<'_>,
        text: &str,
    ) -> Result<Typed<AttackId>, Refusal> {
        let names = || setup.attacks.iter().map(|attack| &attack.name);
        match names().position(|name| name.eq_ignore_ascii_case(text.trim())) {
            Some(row) => Ok(AttackId(row).into()),
            None => Err(Refusal::unknown("attack", text, names())),
        }
    }

    fn print(setup: &Setup, _: &State, order: &AttackId) -> String {
        setup.attacks[order.0].name.clone()
    }

    fn check(setup: &Setup, state: &State, order: &AttackId, _: Strictness) -> Result<(), Refusal> {
        let (attack, left) = (&setup.attacks[order.0], state.reserves[state.mover]);
        if attack.reserves > left {
            let (name, cost) = (&attack.name, attack.reserves);
            let reason = format!("`{name}` takes {cost} of your reserves, and you have {left}");
            return Err(Refusal::by_rule("2", reason));
        }
        Ok(())
    }

    fn holds(_: &Setup, _: &(), _: &[Option<&str>]) -> bool {
        true
    }

    fn apply(setup: &Setup, state: &mut State, input: Input<'_, AttackId>, notes: &mut Notes) {
        match (input, state.declared.take()) {
            (Input::Order(order, _), _) => {
                state.reserves[state.mover] -= setup.attacks[order.0].reserves;
                state.declared = Some(*order);
            }
            (Input::Roll(&[die]), Some(id)) => {
                setup.resolve(state, &setup.attacks[id.0], die, notes);
            }
            // `pending` asks for nothing else.
            _ => {}
        }
    }

    fn forced(setup: &Setup, state: &State) -> Option<AttackId> {
        match setup.affordable(state)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn settled(_: &Setup, state: &State) -> bool {
        state.declared.is_none()
    }

    fn edit(setup: &Setup, state: &mut State, edit: &Edit, _: &mut Notes) -> Result<(), Refusal> {
        let road = &setup.manifest.road;
        match edit {
            Edit::Move { piece, to } if piece.eq_ignore_ascii_case("front") => {
                let found = road.iter().position(|name| name.eq_ignore_ascii_case(to));
                state.front = found.ok_or_else(|| Refusal::unknown("place", to, road))?;
                Ok(())
            }
            _ => Err(Refusal::new("a ruling can only move the front")
                .with_hint("write `move front to PLACE`")),
        }
    }

    fn turn(state: &State) -> u32 {
        state.turn
    }

    fn facts(setup: &Setup, state: &State, digest: &mut Digest) {
        // With no `..`, so that a new field cannot be left out.
        let State {
            turn,
            mover,
            front,
            reserves,
            declared,
            repulsed,
        } = *state;
        digest.number(turn).count(front);
        digest.number(mover == Seat::Second);
        for side in Seat::BOTH {
            digest.number(reserves[side]);
        }
        digest.count(declared.map_or(0, |id| 1 + id.0));
        if setup.revision >= 2 {
            for side in Seat::BOTH {
                digest.number(repulsed[side]);
            }
        }
    }

    fn turn_label(setup: &Setup, state: &State) -> String {
        format!("Turn {}", state.turn.min(setup.manifest.turns.into()))
    }

    fn menu(setup: &Setup, state: &State, _: Known<'_>) -> Menu {
        let choice = |id: AttackId| {
            let attack = &setup.attacks[id.0];
            let detail = format!("gains {} on {} or more", attack.gain, attack.needs);
            Choice {
                attack: true,
                ..Choice::new(&attack.name, detail)
            }
        };
        Menu {
            prompt: "Choose an attack".into(),
            choices: setup.affordable(state).into_iter().map(choice).collect(),
            forms: Vec::new(),
        }
    }

    fn board(setup: &Setup) -> Board {
        let place = |(name, number): (&String, i32)| Place {
            name: name.clone(),
            centre: Point {
                x: 150 * number,
                y: 0,
            },
            ..Place::default()
        };
        let places: Vec<Place> = setup.manifest.road.iter().zip(0..).map(place).collect();
        let road = Line {
            kind: "road".into(),
            name: "Turnpike".into(),
            points: places.iter().map(|place| place.centre).collect(),
        };
        Board {
            places,
            lines: vec![road],
            ..Board::default()
        }
    }

    fn view(setup: &Setup, state: &State, _: Known<'_>) -> View {
        let front = Piece {
            id: "front".into(),
            name: Some("Front".into()),
            at: Some(setup.manifest.road[state.front].clone()),
            ..Piece::default()
        };
        let row = |side: Seat| [setup.sides[side].clone(), state.reserves[side].to_string()];
        let reserves = Report::new("Reserves", ["side", "left"], Seat::BOTH.map(row));
        View {
            pieces: vec![front],
            reports: vec![reserves],
            ..View::default()
        }
    }

    fn suggest(
        setup: &Setup,
        state: &State,
        _: Known<'_>,
        bot: Bot,
        stream: &mut Stream,
    ) -> Typed<AttackId> {
        let legal = setup.affordable(state);
        let promise = |id: &&AttackId| {
            let attack = &setup.attacks[id.0];
            attack.gain * usize::from(7 - attack.needs)
        };
        let chosen = match bot {
            Bot::Random => stream.pick(&legal),
            Bot::Objectives => legal.iter().max_by_key(promise),
        };
        (*chosen.expect("`load` saw that one attack is free")).into()
    }

    fn advantage(setup: &Setup, state: &State, seat: Seat) -> i32 {
        100 * setup.lead(state, seat)
    }
}

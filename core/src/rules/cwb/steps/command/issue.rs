//! Writing orders: the army commander's (10.1, 10.6), and those of initiative (10.2).

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::state::Letter;

/// 10.1e: the half movement points that an aide rides in a turn.
const AIDE_RIDES: u16 = 20;
const MOST_LETTERS: usize = 20_000;

impl Field<'_> {
    /// The seals that a side's commander sent in a turn, and the command points that their methods
    /// leave for their types.
    pub fn dispatches(self, side: Seat, turn: u16) -> (Vec<SealId>, u32) {
        let (mut seals, mut budget, mut spent) = (Vec::new(), 0, 0);
        let own =
            |letter: &&Letter| letter.written == turn && self.setup.forces[letter.to].side == side;
        for letter in self.state.letters.iter().filter(own) {
            if let (Some(seal), Some(method)) = (letter.seal, letter.method)
                && !seals.contains(&seal)
            {
                seals.push(seal);
                budget = u32::from(letter.budget);
                spent += u32::from(self.setup.tables.method(method).points);
            }
        }
        (seals, budget.saturating_sub(spent))
    }

    /// The phasing side's army, its commander and his hex.
    pub fn commander(self) -> Option<(CommandId, PieceId, HexId)> {
        let army = self.setup.forces.army(self.state.phasing)?;
        Some((army, self.state[army].leader?, self.leader_at(army)?))
    }

    fn may_write(self, command: CommandId) -> Ruled {
        let (title, own) = (self.title(command), &self.setup.forces[command]);
        require!(
            own.side == self.state.phasing,
            "10.1",
            "{title} is the enemy's"
        );
        require!(
            self.seat_of(command).is_some(),
            "10.1e",
            "{title} is not on the map"
        );
        let independent = own
            .leader
            .is_some_and(|unit| self.setup.forces[unit].independent);
        require!(
            !independent,
            "10.5c",
            "{title} is independent, and needs no orders"
        );
        require!(
            self.state.letters.len() < MOST_LETTERS,
            "10.1d",
            "the order log is full"
        );
        Ok(())
    }

    /// Checks an order of the army commander, all but for its secret type.
    fn may_send(self, to: &[CommandId], method: Method) -> Ruled<(PieceId, HexId)> {
        let (side, turn) = (self.state.phasing, self.state.turn);
        let absent = || Refusal::by_rule("10.6b", "there is no army commander on the map");
        let (army, general, at) = self.commander().ok_or_else(absent)?;
        let (name, own) = (self.id(general), &self.state.armies[side]);
        require!(
            turn >= self.setup.special.orders_from[side],
            "scenario",
            "{name} may not issue orders at this hour"
        );
        require!(
            !self.state.tally.orders_closed,
            "8.1",
            "orders are issued before the stoppage checks"
        );
        let at_hq = self.seat_of(army) == Some(at);
        let moving = own.hq_moved.is_some_and(|moved| turn <= moved + 1);
        require!(
            !(at_hq && moving),
            "10.6a",
            "the army headquarters must stand for a whole turn before it issues orders"
        );
        for (nth, &command) in to.iter().enumerate() {
            self.may_write(command)?;
            let title = self.title(command);
            require!(
                !to[..nth].contains(&command),
                "10.6c",
                "{title} is named twice"
            );
            if method == Method::InPerson {
                require!(
                    command != army,
                    "10.6a",
                    "an order to the army headquarters goes by aide"
                );
                require!(
                    self.leader_at(command) == Some(at),
                    "10.1e",
                    "the leader of {title} is not in {name}'s hex"
                );
            }
        }
        require!(
            to.len() == 1 || method == Method::InPerson && at_hq,
            "10.6c",
            "one order goes to several commands only in person, at the army headquarters"
        );
        match (method, at_hq) {
            (Method::InPerson, true) => {
                require!(
                    own.conference_day != Some(self.turn().day),
                    "10.6c",
                    "{name} has held his conference for today"
                );
            }
            (Method::InPerson, false) => {
                require!(
                    !own.spoke_in_person,
                    "10.6b",
                    "{name} must spend a whole turn at his headquarters before he gives another order in person"
                );
            }
            _ => {
                require!(
                    at_hq,
                    "10.6b",
                    "{name} can send aides only from the army headquarters"
                );
            }
        }
        let tables = &self.setup.tables;
        let simple = u32::from(tables.mission(Mission::Move).points);
        let (sent, left) = self.dispatches(side, turn);
        let left = if sent.is_empty() {
            tables
                .rating(self.unit(general).rating)
                .command_points
                .into()
        } else {
            left
        };
        let least = u32::from(tables.method(method).points) + simple * (sent.len() as u32 + 1);
        require!(
            least <= left,
            "10.1b",
            "{name} has too few command points left for this order"
        );
        Ok((general, at))
    }

    /// 10.2d: a leader's rating, less the anti-initiative of those above him.
    pub fn initiative_points(self, leader: PieceId) -> u8 {
        let above = self.chain(self.command_of(leader)).skip(1);
        let anti = above.map(|command| self.setup.forces[command].anti_initiative);
        self.unit(leader).rating.saturating_add_signed(anti.sum())
    }

    /// The leader who may try initiative for a command: its own, or one above him in its hex.
    fn may_try_initiative(self, command: CommandId, by: PieceId) -> Ruled {
        self.may_write(command)?;
        let (title, name, led) = (self.title(command), self.id(by), self.command_of(by));
        let leads = self.state[by].arm == Arm::Leader
            && self.state[led].leader == Some(by)
            && self.state[by].at.is_some();
        require!(
            leads && self.echelon(led) != Echelon::Army,
            "10.2c",
            "only corps and division leaders on the map use initiative"
        );
        require!(
            self.chain(command).any(|link| link == led),
            "10.5b",
            "{name} does not command {title}"
        );
        require!(
            self.leader_at(command) == self.state[by].at,
            "10.5b",
            "{name} must be in the hex of {title} to give it a goal"
        );
        let tried = self
            .chain(command)
            .find(|link| self.state[*link].conduct.tried_initiative);
        let rolled = |letter: &Letter| {
            letter.written == self.state.turn
                && letter.sender == Some(self.state[by].unit)
                && letter.method.is_none()
        };
        require!(
            tried.is_none(),
            "10.2c",
            "initiative has been tried for {} this turn",
            self.title(tried.unwrap_or(command))
        );
        require!(
            !self.state.letters.iter().any(rolled),
            "10.2c",
            "{name} has tried for initiative this turn"
        );
        Ok(())
    }
}

impl Battle<'_> {
    pub fn send(&mut self, to: &[CommandId], method: Method, seal: Option<SealId>) -> Ruled {
        let field = self.field();
        let (general, from) = field.may_send(to, method)?;
        let (side, turn, day) = (field.state.phasing, field.state.turn, field.turn().day);
        let at_hq = field.seat_of(field.command_of(general)) == Some(from);
        for &command in to {
            let field = self.field();
            let goal = field
                .seat_of(command)
                .filter(|_| method != Method::InPerson)
                .unwrap_or(from);
            let Some(ride) = field.ride_to(&field.ground(side), from, goal, ANY) else {
                return refuse!(
                    "10.1e",
                    "no aide can get through to {}",
                    field.title(command)
                );
            };
            let rating = field.unit(general).rating;
            let arrives = turn.saturating_add(ride.div_ceil(AIDE_RIDES));
            let letter = self.state.log(Letter {
                to: command,
                seal,
                sender: Some(self.state[general].unit),
                method: Some(method),
                rating,
                budget: self.setup.tables.rating(rating).command_points,
                written: turn,
                arrives,
                revealed: false,
            });
            self.note(|field| {
                let (name, title, number) =
                    (field.id(general), field.title(command), letter.index() + 1);
                let when = match arrives - turn {
                    0 => "at once".into(),
                    turns => format!(
                        "in {}, after {} MP",
                        counted(turns, "turn", "turns"),
                        Halves(ride)
                    ),
                };
                let text = format!(
                    "{name} seals order {number} to {title} ({}); it arrives {when}",
                    method.name()
                );
                field
                    .about(&[general], text)
                    .stand_in(arrives > turn && field.map().stand_in)
            });
        }
        let army = &mut self.state.armies[side];
        match (method, at_hq) {
            (Method::InPerson, true) => army.conference_day = Some(day),
            (Method::InPerson, false) => army.spoke_in_person = true,
            _ => {}
        }
        Ok(())
    }

    pub fn declare_initiative(
        &mut self,
        command: CommandId,
        by: PieceId,
        seal: Option<SealId>,
    ) -> Ruled {
        self.field().may_try_initiative(command, by)?;
        self.state[command].conduct.tried_initiative = true;
        let letter = self.state.log(Letter {
            to: command,
            seal,
            sender: Some(self.state[by].unit),
            method: None,
            rating: self.field().initiative_points(by),
            budget: 0,
            written: self.state.turn,
            arrives: self.state.turn,
            revealed: false,
        });
        self.tell(by, |field| {
            format!(
                "seals order {} to {}, and will try for initiative",
                letter.index() + 1,
                field.title(command)
            )
        });
        Ok(())
    }
}

//! The private rolls of the Command Phase: stoppage, initiative, delay and acceptance (8.2).

use super::ledger::{PAD_DIGITS, Paper, PrivateRoll};
use crate::kit::fact::numbers_are_facts;
use crate::play::Note;
use crate::rules::cwb::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Stoppage,
    Initiative,
    Delay,
    Acceptance,
    /// A delay roll that needs no pad.
    OpenDelay,
}
numbers_are_facts!(Matter);

#[derive(Clone, Debug)]
pub struct CommandRoll {
    pub command: CommandId,
    pub matter: Matter,
    pub paper: Option<Paper>,
}
fields_are_facts! { CommandRoll { command, matter, paper } }

impl CommandRoll {
    pub fn dice(&self) -> u8 {
        match self.matter {
            Matter::Delay | Matter::OpenDelay => 1,
            _ => 2,
        }
    }

    /// How much of the pad it uses.
    pub fn digits(&self) -> usize {
        match self.matter {
            Matter::OpenDelay => 0,
            _ => self.dice().into(),
        }
    }

    pub fn purpose(&self, field: Field<'_>) -> String {
        let title = field.title(self.command);
        let matter = match self.matter {
            Matter::Stoppage => "attack stoppage",
            Matter::Initiative => "initiative",
            Matter::Delay => "delay reduction",
            Matter::Acceptance => "acceptance",
            Matter::OpenDelay => return format!("Delay reduction for {title}"),
        };
        format!("Private roll of {title} for {matter}")
    }

    fn resolve_openly(self, battle: &mut Battle<'_>, die: u8) {
        let command = self.command;
        battle.state.enter(command, Entry::OpenDelay(die));
        battle.state[command].away = true;
        battle.touch_base(command);
        battle.say(|field| {
            let title = field.title(command);
            match field.public_status(command).map(|status| status.delayed) {
                Some(Some(_)) => format!("Roll {die}: the order of {title} stays in delay"),
                Some(None) => format!("Roll {die}: {title} accepts its order"),
                None => format!("Roll {die} for the delay of {title}"),
            }
        });
    }

    pub fn resolve(self, battle: &mut Battle<'_>, faces: &[u8]) {
        if let (Matter::OpenDelay, &[die]) = (self.matter, faces) {
            return self.resolve_openly(battle, die);
        }
        let army = &mut battle.state.armies[battle.state.phasing];
        let Some(pad) = army.pad else {
            return;
        };
        let face = |nth: usize| faces.get(nth).copied().unwrap_or(0);
        let roll = PrivateRoll {
            faces: [face(0), face(1)],
            dice: self.dice(),
            pad,
            at: army.pad_used,
        };
        army.pad_used += self.dice();
        let (field, command) = (battle.field(), self.command);
        let tables = &field.setup.tables;
        let entry = match (self.matter, self.paper) {
            (Matter::Stoppage, _) => Entry::Stoppage(field.stoppage_needs(command), roll),
            (Matter::Delay, _) | (_, None) => Entry::Delay(roll),
            (_, Some(paper)) => {
                let letter = &field.state.letters[paper.letter.index()];
                match letter.method {
                    None => Entry::Initiative(paper, tables.rating(letter.rating).initiative, roll),
                    Some(method) => {
                        let ratings = (letter.rating + field.rating(command)) as i8;
                        Entry::Delivered(paper, ratings + tables.method(method).acceptance, roll)
                    }
                }
            }
        };
        battle.note(|field| {
            let terms = match &entry {
                Entry::Stoppage(needs, _) => format!("; if it is attacking, it needs {needs}"),
                Entry::Initiative(paper, needs, _) => {
                    format!("; order {} needs {needs}", paper.letter.index() + 1)
                }
                Entry::Delivered(paper, value, _) => format!(
                    "; order {} has the value {value} before its type",
                    paper.letter.index() + 1
                ),
                _ => String::new(),
            };
            let rated = field.state[command]
                .leader
                .is_some_and(|leader| field.unit(leader).stand_in);
            Note::new(format!("{}{terms}", self.purpose(field)))
                .stand_in(rated && !terms.is_empty())
        });
        battle.state.enter(command, entry);
        let staff = &mut battle.state[command];
        staff.conduct.checked_stoppage |= self.matter == Matter::Stoppage;
        staff.may_be_delayed |= self.matter == Matter::Acceptance;
        staff.away |= self.matter != Matter::Stoppage;
        battle.touch_base(command);
    }
}

impl Field<'_> {
    /// 10.3a, 10.3e, 10.3f: the least roll with which an attack goes on.
    fn stoppage_needs(self, command: CommandId) -> u8 {
        let in_corps = |division: &CommandId| {
            let staff = &self.state[*division];
            self.echelon(*division) == Echelon::Division
                && staff.parent == Some(command)
                && !staff.on_goal
                && self.setup.forces[*division].brigades.iter().any(|unit| {
                    self.state
                        .find(*unit, 0)
                        .is_some_and(|id| !self.state[id].expected)
                })
        };
        let divisions: Vec<CommandId> = match self.echelon(command) {
            Echelon::Corps => self.setup.forces.command_ids().filter(in_corps).collect(),
            _ => vec![command],
        };
        let is_wrecked = |division: &&CommandId| match (
            self.echelon(**division),
            self.setup.forces[**division].leader,
        ) {
            (Echelon::Single, Some(unit)) => self.is_wrecked(unit),
            _ => self.is_division_wrecked(**division),
        };
        let wrecked =
            divisions.iter().filter(is_wrecked).count() + usize::from(self.state[command].bereft);
        let tables = &self.setup.tables;
        let night = if self.turn().night {
            tables.modifiers.stoppage_night
        } else {
            0
        };
        tables
            .stoppage(divisions.len(), wrecked, self.rating(command))
            .saturating_add_signed(-night)
    }

    /// Whether a command was fired on and, for all that the opponent knows, is attacking.
    fn must_check_stoppage(self, command: CommandId) -> bool {
        self.state[command].drew_fire
            && self.acts_alone(command)
            && self
                .public_status(command)
                .is_none_or(|status| status.mission() == Some(Mission::Attack))
    }

    pub fn pad_has(self, digits: usize) -> bool {
        let army = &self.state.armies[self.state.phasing];
        digits == 0 || army.pad.is_some() && usize::from(army.pad_used) + digits <= PAD_DIGITS
    }

    /// Whether a command has units that are due, and that only its delay keeps off the map.
    pub fn waits_to_enter(self, command: CommandId) -> bool {
        let mut pieces = self.pieces();
        self.state[command].held
            && pieces.any(|(id, _)| self.has_arrived(id) && self.acting(id) == command)
    }

    /// A command that must enter as soon as its delay ends has nothing to hide by an offset.
    fn delay_roll(self, command: CommandId) -> CommandRoll {
        let open = self.setup.revision >= 2 && self.waits_to_enter(command);
        CommandRoll {
            command,
            matter: if open {
                Matter::OpenDelay
            } else {
                Matter::Delay
            },
            paper: None,
        }
    }
}

impl Battle<'_> {
    /// 10.0a: a corps acts on a new order once its leader has been at its headquarters.
    pub fn touch_base(&mut self, command: CommandId) {
        let field = self.field();
        let (leader, seat) = (field.leader_at(command), field.seat_of(command));
        let there = field.echelon(command) != Echelon::Corps || leader.is_none() || leader == seat;
        if self.state[command].away && there {
            self.state[command].away = false;
            self.state.enter(command, Entry::TouchBase);
        }
    }

    /// Queues the stoppage checks, if they are still to be made, and with `all` the other rolls.
    pub fn queue_command_rolls(&mut self, all: bool) {
        let (field, side) = (self.field(), self.state.phasing);
        let stoppage = |command| CommandRoll {
            command,
            matter: Matter::Stoppage,
            paper: None,
        };
        let letters = (0..=u16::MAX).map(LetterId).zip(field.state.letters.iter());
        let due = letters.filter(|(_, letter)| {
            letter.arrives == field.state.turn && field.setup.forces[letter.to].side == side
        });
        let papers = due.filter_map(|(id, letter)| {
            let matter = if letter.method.is_some() {
                Matter::Acceptance
            } else {
                Matter::Initiative
            };
            Some(CommandRoll {
                command: letter.to,
                matter,
                paper: Some(Paper {
                    letter: id,
                    seal: letter.seal?,
                }),
            })
        });
        let checks = field
            .commands(side)
            .filter(|command| field.must_check_stoppage(*command));
        let mut rolls: Vec<CommandRoll> = checks.map(stoppage).collect();
        if all {
            rolls.extend(
                field
                    .commands(side)
                    .filter(|command| field.state[*command].may_be_delayed)
                    .map(|command| field.delay_roll(command)),
            );
            rolls.extend(papers);
            rolls.sort_by_key(|roll| match roll.matter {
                Matter::OpenDelay => Matter::Delay as u8,
                matter => matter as u8,
            });
        }
        let digits: usize = rolls.iter().map(CommandRoll::digits).sum();
        // A new pad is sealed before the first roll, so that one request for dice serves them all.
        // A game that has moved up takes a new one too, which is blank where it would hide nothing.
        let outdated = field.setup.revision >= 2 && !field.state.armies[side].pad_is_new;
        let short = digits > 0 && (outdated || !field.pad_has(digits));
        let commands: Vec<CommandId> = field.commands(side).collect();
        commands
            .into_iter()
            .for_each(|command| self.state[command].drew_fire = false);
        self.state.tally.orders_closed = true;
        for roll in rolls
            .iter()
            .rev()
            .filter(|roll| roll.matter == Matter::Initiative)
        {
            self.push(Frame::Announce(roll.command));
        }
        self.state
            .frames
            .extend(rolls.into_iter().rev().map(Frame::CommandRoll));
        if short {
            self.push(Frame::Pad);
        }
    }

    /// 10.2g: after an initiative roll, the owner says whether it made a loose cannon.
    pub fn announce(&mut self, command: CommandId, order: &Order) -> Ruled {
        let title = &self.setup.forces[command].id;
        match *order {
            Order::Report(named, Report::Steady) if named == command => {
                self.assert(command, Assertion::Steady)
            }
            Order::Report(named, Report::LooseCannon(has_orders)) if named == command => {
                self.assert(
                    command,
                    if has_orders {
                        Assertion::LooseWithOrders
                    } else {
                        Assertion::LooseWithoutOrders
                    },
                )?;
                self.cancel_orders(command);
                self.state[command].on_goal = self.field().echelon(command) > Echelon::Corps;
                self.state[command].conduct.unbolted = true;
                self.say(|_| {
                    format!("{title} is a loose cannon: the enemy writes its order for this turn")
                });
                self.push(Frame::Dictate(command));
                Ok(())
            }
            _ => Err(Refusal::by_rule(
                "10.2g",
                format!("first say how the initiative roll of {title} fell"),
            )
            .with_hint(format!("`report {title} steady`, unless it was a 2"))),
        }
    }
}

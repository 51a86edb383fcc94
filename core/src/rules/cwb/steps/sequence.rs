//! 8.1 The sequence of play, and which orders belong to which phase.

use std::sync::Arc;

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::state::{Conduct, Tally};

impl Battle<'_> {
    /// Checks an order and carries it out, as far as the frames that it pushes. A refusal leaves the
    /// state spoilt, so a check is made on a copy.
    pub fn give(&mut self, order: &Order, seal: Option<SealId>) -> Ruled {
        if let Some(frame) = self.state.frames.pop() {
            return self.answer(frame, order);
        }
        self.state.tally.orders = self.state.tally.orders.saturating_add(1);
        let phase = self.state.phase;
        let firing = matches!(phase, Phase::DefensiveFire | Phase::OffensiveFire);
        match (order, phase) {
            (Order::End, _) => {
                if phase == Phase::Movement {
                    self.assert_at_close()?;
                }
                self.push(Frame::NextPhase);
                match phase {
                    Phase::Command => self.queue_command_rolls(true),
                    _ => self.queue_volleys(),
                }
                Ok(())
            }
            (Order::Reveal(letter), Phase::Command | Phase::Movement) => self.reveal(*letter),
            (Order::Move(moves), Phase::SetUp) => self.set_up(moves),
            (Order::Move(moves), Phase::Movement) => self.make_moves(moves),
            (Order::Recover(brigade, spot), Phase::Movement) => self.mark_return(*brigade, *spot),
            (Order::Withdraw(command), Phase::Movement) => self.withdraw(*command),
            (Order::Aim(volleys), _) if firing => self.aim(volleys),
            (Order::Fire(volleys), _) if firing => {
                self.aim(volleys)?;
                require!(
                    !self.state.tally.aimed.is_empty(),
                    "20.0",
                    "no fire is declared"
                );
                self.queue_volleys();
                Ok(())
            }
            (Order::Send(to, method), Phase::Command) => self.send(to, *method, seal),
            (Order::Initiative(command, by), Phase::Command) => {
                self.declare_initiative(*command, *by, seal)
            }
            (Order::Attach(command, to), Phase::Command) => self.attach(*command, *to),
            (Order::Stoppage, Phase::Command) => {
                self.queue_command_rolls(false);
                require!(
                    !self.state.frames.is_empty(),
                    "10.3a",
                    "no command has a stoppage check to make"
                );
                Ok(())
            }
            (Order::Report(command, report), Phase::Command | Phase::Movement) => {
                self.report(*command, *report)
            }
            (Order::Goal(command), Phase::Command | Phase::Movement) => self.take_goal(*command),
            (Order::Rejoin(command), Phase::Command | Phase::Movement) => self.rejoin(*command),
            _ => {
                let text = self.field().print(order);
                let verb = names::first_word(&text).0;
                Err(Refusal::by_rule(
                    "8.1",
                    format!(
                        "`{verb}` is no order for this point of the {}",
                        phase.name()
                    ),
                )
                .with_hint("`end` ends the phase"))
            }
        }
    }

    fn reveal(&mut self, id: LetterId) -> Ruled {
        let letter = self
            .state
            .letters
            .get(id.index())
            .filter(|letter| self.setup.forces[letter.to].side == self.field().mover());
        let seal = letter
            .filter(|letter| !letter.revealed)
            .and_then(|letter| letter.seal);
        let seal = seal.ok_or_else(|| {
            Refusal::by_rule(
                "9.0",
                format!("you have no sealed order {}", id.index() + 1),
            )
        })?;
        let copies = Arc::make_mut(&mut self.state.letters)
            .iter_mut()
            .filter(|letter| letter.seal == Some(seal));
        copies.for_each(|letter| letter.revealed = true);
        self.push(Frame::Reveal(id, seal));
        Ok(())
    }

    fn begin(&mut self, phase: Phase) {
        (self.state.phase, self.state.tally) = (phase, Tally::default());
        self.state
            .pieces
            .iter_mut()
            .for_each(|piece| piece.fired = false);
        self.say(|field| match phase {
            Phase::Over => field.outcome().text,
            _ => format!(
                "{}, {} {}",
                field.turn().label,
                field.setup.side_name(field.mover()),
                phase.name()
            ),
        });
    }

    fn begin_player_turn(&mut self, side: Seat) {
        self.state.phasing = side;
        self.state
            .staffs
            .iter_mut()
            .for_each(|staff| staff.conduct = Conduct::default());
        self.begin(Phase::Command);
    }

    fn begin_game_turn(&mut self) {
        self.state.turn += 1;
        self.begin_player_turn(self.setup.special.first_player);
    }

    pub(super) fn next_phase(&mut self) {
        let (side, first) = (self.state.phasing, self.setup.special.first_player);
        match self.state.phase {
            Phase::SetUp => {
                let hexes: Vec<_> = self.field().troops(side).collect();
                for (piece, spot) in hexes {
                    self.settle_stack(side, spot);
                    let lift = self.state[piece].lift;
                    self.occupy(piece, spot);
                    self.state[piece].lift = lift;
                }
                if side == first {
                    self.begin_player_turn(first);
                } else {
                    self.state.phasing = first;
                    self.begin(Phase::SetUp);
                }
            }
            Phase::Command => {
                self.begin(Phase::Movement);
                self.open_movement();
            }
            Phase::Movement => {
                self.close_movement();
                self.begin(Phase::DefensiveFire);
            }
            Phase::DefensiveFire => self.begin(Phase::OffensiveFire),
            Phase::OffensiveFire => {
                self.begin(Phase::Rally);
                self.push(Frame::NextPhase);
                self.rally();
            }
            Phase::Rally if side == first => self.begin_player_turn(side.other()),
            Phase::Rally if usize::from(self.state.turn) >= self.setup.turns.len() => {
                self.begin(Phase::Over)
            }
            Phase::Rally if self.setup.special.halts.contains(&self.state.turn) => {
                self.push(Frame::Halt(side))
            }
            Phase::Rally => self.begin_game_turn(),
            Phase::Over => {}
        }
    }

    /// The side that has just moved is asked first, since it holds the pen.
    pub(super) fn answer_halt(&mut self, side: Seat, halt: bool) {
        self.say(|field| {
            format!(
                "The {} player would {}",
                field.setup.side_name(side),
                if halt {
                    "end the battle here"
                } else {
                    "fight on"
                }
            )
        });
        match (halt, side == self.state.phasing) {
            (false, _) => self.begin_game_turn(),
            (true, true) => self.push(Frame::Halt(side.other())),
            (true, false) => self.begin(Phase::Over),
        }
    }
}

impl Field<'_> {
    /// The state just after an order, before any procedure that it starts.
    pub fn after(
        self,
        order: &Order,
        seal: Option<SealId>,
        strictness: Strictness,
    ) -> Ruled<State> {
        let mut state = self.state.clone();
        Battle::new(self.setup, &mut state, &mut Notes::dropped())
            .under(strictness)
            .give(order, seal)?;
        Ok(state)
    }

    pub fn check(self, order: &Order, strictness: Strictness) -> Ruled {
        self.after(order, None, strictness).map(drop)
    }
}

//! Changes of command that are public: goals, attachment, emergency retreat and reports.

use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::Straggle;

impl Field<'_> {
    /// A command's status while it has had no secret order and no private roll.
    pub fn public_status(self, command: CommandId) -> Option<Status> {
        Status::of(&self.setup.tables, self.state.ledger(command), |_| None)
    }

    /// Whether all can see that a command has lost its first orders, or moves under others.
    fn shows_new_orders(self, command: CommandId) -> bool {
        let ledger = self.state.ledger(command);
        let was_bolted = ledger
            .iter()
            .all(|entry| !matches!(entry, Entry::Preset(_, Mission::Attack | Mission::Move, _)));
        ledger.iter().any(|entry| match entry {
            Entry::Cancel => true,
            Entry::Asserted(Assertion::MayMove) => was_bolted,
            _ => false,
        })
    }

    fn own(self, command: CommandId) -> Ruled {
        require!(
            self.setup.forces[command].side == self.state.phasing,
            "10.0",
            "{} is the enemy's",
            self.title(command)
        );
        Ok(())
    }

    /// Whether a corps would go over the game's limit of divisions lent or borrowed.
    fn over_limit(self, corps: CommandId) -> bool {
        let forces = &self.setup.forces;
        let counted = || {
            forces.command_ids().filter(|id| {
                !forces[*id].attaches_freely && forces[*id].parent != self.state[*id].parent
            })
        };
        let lent = counted()
            .filter(|id| forces[*id].parent == Some(corps))
            .count();
        let borrowed = counted()
            .filter(|id| self.state[*id].parent == Some(corps))
            .count();
        self.echelon(corps) == Echelon::Corps
            && lent.max(borrowed) > self.setup.game.attachments.limit.into()
    }
}

impl Battle<'_> {
    /// The owner acts as if this were so. It is refused here if anyone can see that it is not, and
    /// otherwise becomes a claim.
    pub fn assert(&mut self, command: CommandId, assertion: Assertion) -> Ruled {
        let (text, rule) = assertion.wording();
        match self.field().public_status(command) {
            Some(status) if status.bears_out(assertion) => {}
            Some(_) => {
                return refuse!(
                    rule,
                    "you may give this order only if {} {text}, which is not so",
                    self.field().title(command)
                );
            }
            None => self.state.enter(command, Entry::Asserted(assertion)),
        }
        Ok(())
    }

    pub fn cancel_orders(&mut self, command: CommandId) {
        self.state.enter(command, Entry::Cancel);
        let staff = &mut self.state[command];
        (staff.may_be_delayed, staff.held, staff.away) = (false, false, false);
    }

    pub fn report(&mut self, command: CommandId, report: Report) -> Ruled {
        self.field().own(command)?;
        let (staff, title) = (&self.state[command], &self.setup.forces[command].id);
        match report {
            Report::Ready => {
                require!(
                    staff.may_be_delayed,
                    "10.1f",
                    "{title} is not rolling for delay"
                );
                self.assert(command, Assertion::Ready)?;
                (self.state[command].may_be_delayed, self.state[command].held) = (false, false);
                self.say(|_| format!("{title} has no order in delay"));
            }
            Report::Stopped => {
                require!(
                    staff.conduct.checked_stoppage && !staff.conduct.stopped,
                    "10.3a",
                    "{title} has no stoppage check to report"
                );
                self.assert(command, Assertion::Stopped)?;
                self.state[command].conduct.stopped = true;
                self.say(|_| format!("The attack of {title} has stopped"));
            }
            Report::Steady | Report::LooseCannon(_) => {
                return refuse!("10.2g", "{title} has no initiative roll to report");
            }
        }
        Ok(())
    }

    /// 10.5b: the command leaves its parent's radius to follow an order of its own.
    pub fn take_goal(&mut self, command: CommandId) -> Ruled {
        self.field().own(command)?;
        let title = &self.setup.forces[command].id;
        require!(
            !self.field().acts_alone(command),
            "10.5b",
            "{title} follows orders of its own already"
        );
        self.assert(command, Assertion::HasOrders)?;
        self.state[command].on_goal = true;
        self.say(|_| format!("{title} goes on a divisional goal"));
        Ok(())
    }

    pub fn rejoin(&mut self, command: CommandId) -> Ruled {
        self.field().own(command)?;
        let title = &self.setup.forces[command].id;
        require!(
            self.state[command].on_goal,
            "10.5b",
            "{title} is not on a goal"
        );
        let conduct = self.state[command].conduct;
        require!(
            !conduct.checked_stoppage && !conduct.unbolted,
            "10.5b",
            "{title} has acted on its goal in this turn"
        );
        self.state[command].on_goal = false;
        let field = self.field();
        let ends = field.anchor_above(command).zip(field.seat_of(command));
        require!(
            ends.is_some(),
            "10.5b",
            "{title} has no command on the map to rejoin"
        );
        let near = ends.is_some_and(|(anchor, at)| {
            !self.trusts_map() || field.radii(field.state.phasing).covers(anchor, at, 0)
        });
        require!(
            near,
            "10.5b",
            "{title} must be within its parent's radius to give up its goal"
        );
        self.cancel_orders(command);
        self.say(|_| format!("{title} gives up its goal"));
        Ok(())
    }

    /// 10.5c. A division leaves its corps only under an order to that corps.
    pub fn attach(&mut self, command: CommandId, to: CommandId) -> Ruled {
        let field = self.field();
        field.own(command).and(field.own(to))?;
        let (title, new) = (&self.setup.forces[command].id, &self.setup.forces[to].id);
        let (echelon, old) = (field.echelon(command), field.state[command].parent);
        let home = Some(to) == field.setup.forces[command].parent;
        let fits = echelon > field.echelon(to).max(Echelon::Corps)
            && (home || field.echelon(to) != Echelon::Army);
        require!(fits, "10.5c", "{title} cannot be attached to {new}");
        require!(
            old != Some(to),
            "10.5c",
            "{title} is attached to {new} already"
        );
        require!(
            field.seat_of(command).and(field.seat_of(to)).is_some(),
            "10.5c",
            "{title} and {new} must both be on the map"
        );
        if let Some(corps) =
            old.filter(|old| echelon == Echelon::Division && field.echelon(*old) == Echelon::Corps)
        {
            self.assert(corps, Assertion::HasOrders)?;
        }
        self.state[command].parent = Some(to);
        let over = [old, Some(to)]
            .into_iter()
            .flatten()
            .find(|corps| self.field().over_limit(*corps));
        let limit = self.setup.game.attachments.limit;
        require!(
            over.is_none(),
            "game, attachments",
            "{} may lend and borrow only {limit} at a time",
            self.field().title(over.unwrap_or(to))
        );
        self.say(|_| format!("{title} is attached to {new}"));
        Ok(())
    }

    pub fn withdraw(&mut self, command: CommandId) -> Ruled {
        let field = self.field();
        field.own(command)?;
        let title = field.title(command);
        let free = field.acts_alone(command) && field.echelon(command) != Echelon::Army;
        require!(
            free,
            "10.4",
            "only a corps, or a command on a goal, makes an emergency retreat"
        );
        require!(
            field.members(command).next().is_some(),
            "10.4",
            "{title} has no unit on the map"
        );
        require!(
            !field.state[command].conduct.retreating,
            "10.4",
            "{title} is retreating already"
        );
        let moved = field
            .members(command)
            .any(|(id, _)| field.state[id].march.moved);
        require!(!moved, "10.4", "{title} has begun to move");
        self.retreat_in_emergency(command);
        Ok(())
    }

    /// 10.4: orders are void, every brigade checks for stragglers, and all must follow the
    /// headquarters to the rear.
    pub fn retreat_in_emergency(&mut self, command: CommandId) {
        self.say(|field| {
            format!(
                "{} makes an emergency retreat, and is left without orders",
                field.title(command)
            )
        });
        self.cancel_orders(command);
        let staff = &mut self.state[command];
        (
            staff.conduct.retreating,
            staff.conduct.unbolted,
            staff.overrun,
        ) = (true, true, false);
        let members: Vec<PieceId> = self.field().members(command).map(|(id, _)| id).collect();
        for piece in members.into_iter().rev() {
            if self.state[piece].arm.is_brigade() && self.state[piece].part == 0 {
                self.push(Frame::Straggle(Straggle {
                    party: vec![piece],
                    high: false,
                    flanked: false,
                }));
            }
        }
    }

    /// Borrowed brigades go back to their own leader once they are out of the other's radius, or
    /// within his own, or their time is up.
    pub fn return_borrowed_brigades(&mut self) {
        for rule in &self.setup.special.borrowed {
            for &unit in &rule.brigades {
                let field = self.field();
                if field.state[unit].borrowed_by.is_none()
                    || field.setup.forces[unit].side != field.state.phasing
                {
                    continue;
                }
                let mut radii = field.radii(field.state.phasing);
                let mut near = |division: CommandId| {
                    let anchor = field.anchor_in(division);
                    anchor.is_some_and(|anchor| {
                        field.parts(unit).any(|(_, at)| radii.covers(anchor, at, 0))
                    })
                };
                let ordered = field.state.letters.iter().any(|letter| {
                    letter.method.is_some() && Some(letter.to) == rule.until_orders_to
                });
                // Initiative or a retreat changes a corps' orders too, as soon as that shows.
                let changed = field.setup.revision >= 2
                    && (rule.until_orders_to).is_some_and(|corps| field.shows_new_orders(corps));
                let late = rule.until.is_some_and(|turn| field.state.turn >= turn);
                if ordered
                    || changed
                    || late
                    || !near(rule.division)
                    || near(field.setup.forces[unit].command)
                {
                    self.state[unit].borrowed_by = None;
                    self.say(|field| {
                        format!(
                            "{} returns to its own division leader",
                            field.setup.forces[unit].id
                        )
                    });
                }
            }
        }
    }
}

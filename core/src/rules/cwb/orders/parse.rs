//! Reading orders as people type them. Shorthand, such as a goal without its path, becomes the
//! full order here, so that the record never depends on a search.

use super::{REPORTS, plan};
use crate::kit::names::first_word;
use crate::kit::terms::term;
use crate::kit::words::{self, ORDER_BYTES, Words, check_length, form_of, list, unknown_order};
use crate::play::Typed;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::setup::map::hex_numbers;
use crate::rules::cwb::steps::fire::ARTILLERY_RANGE;

const DICTATED_BYTES: usize = 300;

/// How each order is written.
const FORMS: [&str; 22] = [
    "end",
    "move PIECES to HEX",
    "march COMMAND to HEX",
    "charge PIECES at HEX",
    "fire PIECES at HEX",
    "aim PIECES at HEX",
    "retreat to HEXES",
    "stand",
    "reform line face DIRECTION",
    "recover BRIGADE at HEX",
    "send COMMAND METHOD KIND: TEXT",
    "initiative COMMAND KIND: TEXT",
    "stoppage",
    "report COMMAND ready",
    "dictate TEXT",
    "goal COMMAND",
    "rejoin COMMAND",
    "attach COMMAND to COMMAND",
    "withdraw COMMAND",
    "reveal NUMBER",
    "appoint LEADER",
    "halt",
];

pub fn syntax(verb: &str) -> &'static str {
    form_of(verb, &FORMS).unwrap_or("")
}

pub fn malformed(verb: &str, cause: impl Into<String>) -> Refusal {
    words::malformed(cause, syntax(verb))
}

/// The text before and after the last `word`, which must stand by itself.
pub fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let joints = Words::new(text).filter(|joint| joint.text == word && !joint.after.is_empty());
    joints.last().map(|joint| (joint.before, joint.after))
}

/// The text without its last words, if they are one of `endings`.
fn strip_ending<'t, T: Copy>(text: &'t str, endings: &[(&str, T)]) -> Option<(&'t str, T)> {
    let starts = text
        .match_indices(char::is_whitespace)
        .map(|(at, _)| at)
        .rev()
        .take(6);
    let tails = starts.filter_map(|at| {
        Some((
            text[..at].trim(),
            endings
                .iter()
                .find(|(words, _)| names::same(words, &text[at..]))?
                .1,
        ))
    });
    tails.last()
}

pub fn direction(word: Option<&str>) -> Ruled<Facing> {
    if let Some(facing) = Facing::all().find(|facing| Some(facing.name()) == word) {
        return Ok(facing);
    }
    let short = word
        .unwrap_or("")
        .replace("north", "n")
        .replace("south", "s")
        .replace("east", "e")
        .replace("west", "w");
    term(Facing::NAMED, &short).ok_or_else(|| {
        Refusal::new("a unit faces a hexside")
            .with_hint("write `face` and one of: ne, e, se, sw, w, nw")
    })
}

impl Field<'_> {
    pub(super) fn spot_named(self, name: &str) -> Ruled<HexId> {
        self.map().named(name).map_err(Refusal::new)
    }

    pub fn piece_named(self, name: &str) -> Ruled<PieceId> {
        let (counter, part) = name.split_once('/').unwrap_or((name, "0"));
        let found = self
            .setup
            .forces
            .unit(counter)
            .zip(part.trim().parse().ok());
        found
            .and_then(|(unit, part)| self.state.find(unit, part))
            .ok_or_else(|| {
                let refusal = Refusal::unknown(
                    "piece",
                    name.trim(),
                    self.pieces().map(|(id, _)| self.id(id)),
                );
                match self.setup.forces.command(name) {
                    Some(command) => refusal.with_hint(format!(
                        "a whole command moves by `march {} to HEX`",
                        self.title(command)
                    )),
                    None => refusal,
                }
            })
    }

    fn command_named(self, name: &str) -> Ruled<CommandId> {
        let forces = &self.setup.forces;
        let led = || {
            Some(
                self.command_of(
                    self.piece_named(name)
                        .ok()
                        .filter(|piece| self.state[*piece].arm == Arm::Leader)?,
                ),
            )
        };
        forces.command(name).or_else(led).ok_or_else(|| {
            Refusal::unknown(
                "command",
                name.trim(),
                forces.commands.iter().map(|command| &command.id),
            )
        })
    }

    /// A hex stands for the mover's stack there.
    pub(super) fn party_named(self, names: &str) -> Ruled<Vec<PieceId>> {
        let stack_or_piece = |name: &str| match hex_numbers(name) {
            Some(_) => Ok(self.stack(self.mover(), self.spot_named(name)?)),
            None if name.is_empty() => Ok(Vec::new()),
            None => Ok(vec![self.piece_named(name)?]),
        };
        let party = Some(list(names, stack_or_piece)?.concat()).filter(|party| !party.is_empty());
        party.ok_or_else(|| Refusal::new("name the pieces that act, or a hex that holds some"))
    }

    fn read_volleys(self, verb: &str, text: &str) -> Ruled<Vec<Volley>> {
        if text == "all" {
            let volleys = self.best_volleys(ARTILLERY_RANGE);
            return if volleys.is_empty() {
                refuse!("20.3", "no unit has a target left")
            } else {
                Ok(volleys)
            };
        }
        let one = |text: &str| {
            let (names, target) = split_at_word(text.trim(), "at")
                .ok_or_else(|| malformed(verb, "name the target"))?;
            let (target, guns) = strip_ending(target, &[("guns", true)]).unwrap_or((target, false));
            let named = || {
                self.state[self.piece_named(target)?]
                    .at
                    .ok_or_else(|| Refusal::new(format!("{target} is not on the map")))
            };
            let target = if hex_numbers(target).is_some() {
                self.spot_named(target)?
            } else {
                named()?
            };
            let mut firers = match names {
                "" | "all" => self.free_firers(target, guns),
                _ => self.party_named(names)?,
            };
            if hex_numbers(names).is_some() {
                firers.retain(|firer| self.state[*firer].arm.fights());
            }
            if firers.is_empty() {
                return refuse!(
                    "20.3",
                    "no unit is left that can fire at {}",
                    self.hex(target)
                );
            }
            Ok(Volley {
                firers,
                target,
                guns,
            })
        };
        text.split(';')
            .filter(|text| !text.trim().is_empty())
            .map(one)
            .collect()
    }

    /// The words after `retreat` or `reform`: hexes, a facing and one flag.
    fn read_answer(self, text: &str, flag: &str) -> Ruled<(Vec<HexId>, Option<Facing>, bool)> {
        let (mut path, mut facing, mut flagged) = (Vec::new(), None, false);
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            match word {
                "to" | "via" => {}
                "face" => facing = Some(direction(words.next())?),
                _ if word == flag => flagged = true,
                _ => path.push(self.spot_named(word)?),
            }
        }
        Ok((path, facing, flagged))
    }

    /// `send` and `initiative`. The record's spelling has no kind and no text.
    fn read_letter(self, verb: &str, head: &str, body: Option<&str>) -> Ruled<Typed<Order>> {
        let (head, secrets) = match body {
            None => (head, Vec::new()),
            Some(body) => {
                let kind = strip_ending(head, Mission::NAMED);
                let (head, kind) = kind.ok_or_else(|| {
                    malformed(
                        verb,
                        "before the colon comes the order's kind: attack, move or defend",
                    )
                })?;
                if body.is_empty() {
                    return Err(malformed(verb, "after the colon come the order's words"));
                }
                (head, vec![format!("{}: {body}", kind.name())])
            }
        };
        if body.is_none() && strip_ending(head, Mission::NAMED).is_some() {
            return Err(malformed(
                verb,
                "after the kind come a colon and the order's words",
            ));
        }
        let order = if verb == "send" {
            let (names, method) = strip_ending(head, Method::NAMED)
                .ok_or_else(|| malformed(verb, "give the method: oral, written or in person"))?;
            let names = names.strip_prefix("to ").unwrap_or(names);
            Order::Send(list(names, |name| self.command_named(name))?, method)
        } else {
            let (name, by) =
                split_at_word(head, "by").map_or((head, None), |(name, by)| (name, Some(by)));
            let command = self.command_named(name)?;
            let mut leaders = self
                .chain(command)
                .filter_map(|link| self.state[link].leader);
            let own = || {
                leaders
                    .find(|leader| self.state[*leader].arm == Arm::Leader)
                    .ok_or_else(|| Refusal::by_rule("10.2c", format!("{name} has no leader")))
            };
            Order::Initiative(command, by.map_or_else(own, |by| self.piece_named(by))?)
        };
        Ok(Typed { order, secrets })
    }

    pub fn parse(self, known: Known<'_>, text: &str) -> Ruled<Typed<Order>> {
        check_length(text, ORDER_BYTES)?;
        let text = match words::is_tidy(text) {
            true => text.into(),
            false if text.chars().any(|c| c.is_control() && !c.is_whitespace()) => {
                return Err(Refusal::new("an order is one line of plain text"));
            }
            false => text.split_whitespace().collect::<Vec<_>>().join(" "),
        };
        let (head, body) = text
            .split_once(':')
            .map_or((text.as_str(), None), |(head, body)| {
                (head, Some(body.trim()))
            });
        let head = head.to_lowercase();
        let (verb, rest) = first_word(&head);
        let bare = |order| words::bare(order, verb, rest);
        let around = |word: &str| {
            split_at_word(rest, word).ok_or_else(|| malformed(verb, format!("`{word}` is missing")))
        };
        let order = match verb {
            "send" | "initiative" => return self.read_letter(verb, rest, body),
            "dictate" => match first_word(&text).1 {
                words if (1..=DICTATED_BYTES).contains(&words.len()) => {
                    Order::Dictate(words.into())
                }
                _ => {
                    return Err(malformed(
                        verb,
                        format!("give the order's words, in {DICTATED_BYTES} bytes at most"),
                    ));
                }
            },
            _ if body.is_some() => {
                return Err(Refusal::new(
                    "only `send` and `initiative` take a colon and a text",
                ));
            }
            "end" | "done" | "pass" => bare(Order::End)?,
            "stand" => bare(Order::Stand)?,
            "stoppage" => bare(Order::Stoppage)?,
            "halt" | "continue" => bare(Order::Halt(verb == "halt"))?,
            "move" | "place" => {
                let mut moves = Vec::new();
                rest.trim_end_matches([';', ' '])
                    .split(';')
                    .try_for_each(|text| self.read_move(text, &mut moves))?;
                Order::Move(moves)
            }
            "march" => {
                let (name, hex) = around("to")?;
                Order::Move(plan::march(
                    self,
                    known,
                    self.command_named(name)?,
                    self.spot_named(hex)?,
                )?)
            }
            "charge" => Order::Move(vec![self.read_charge(rest)?]),
            "fire" => Order::Fire(self.read_volleys(verb, rest)?),
            "aim" if rest.trim_matches([';', ' ']).is_empty() => {
                return Err(malformed(verb, "name the firers and the target"));
            }
            "aim" => Order::Aim(self.read_volleys(verb, rest)?),
            "retreat" => {
                let (path, facing, join) = self.read_answer(rest, "join")?;
                Order::Retreat { path, facing, join }
            }
            "reform" => match self.read_answer(rest, "line")? {
                (path, facing, line) if path.is_empty() && (line || facing.is_some()) => {
                    Order::Reform { line, facing }
                }
                _ => return Err(malformed(verb, "say `line`, a facing, or both")),
            },
            "recover" => around("at").and_then(|(name, hex)| {
                Ok(Order::Recover(
                    self.piece_named(name)?,
                    self.spot_named(hex)?,
                ))
            })?,
            "report" => {
                let known: Vec<&str> = REPORTS.iter().map(|(words, _)| *words).collect();
                let (name, report) = strip_ending(rest, &REPORTS).ok_or_else(|| {
                    malformed(verb, format!("a report is one of: {}", known.join(", ")))
                })?;
                Order::Report(self.command_named(name)?, report)
            }
            "appoint" if rest.is_empty() => return Err(malformed(verb, "name the leader")),
            "appoint" => Order::Appoint(self.piece_named(rest)?),
            "goal" => Order::Goal(self.command_named(rest)?),
            "rejoin" => Order::Rejoin(self.command_named(rest)?),
            "withdraw" => Order::Withdraw(self.command_named(rest)?),
            "attach" => around("to").and_then(|(low, high)| {
                Ok(Order::Attach(
                    self.command_named(low)?,
                    self.command_named(high)?,
                ))
            })?,
            "reveal" => {
                let number = rest
                    .parse::<u16>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                Order::Reveal(LetterId(number.ok_or_else(|| {
                    malformed(verb, "give the order's number in the order log")
                })?))
            }
            _ => return Err(unknown_order(verb, FORMS)),
        };
        Ok(order.into())
    }
}

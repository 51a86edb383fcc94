//! What the deciding side may do, as orders ready to give.

mod command;
mod movement;

use crate::play::{Choice, Form, Menu};
use crate::rules::cwb::orders::parse::syntax;
use crate::rules::cwb::prelude::*;
use crate::rules::cwb::steps::command::ledger;
use crate::rules::cwb::steps::fire::ARTILLERY_RANGE;

pub const DICTATES: [&str; 2] = [
    "Fall back from the enemy at full speed",
    "Attack the nearest enemy at once",
];

pub fn initiative_report(field: Field<'_>, command: CommandId, known: Known<'_>) -> Report {
    match field.status(command, known) {
        Some(status) if status.loose => Report::LooseCannon(status.has_orders()),
        _ => Report::Steady,
    }
}

/// A report without which the Movement Phase cannot end.
pub fn report_owed(field: Field<'_>, known: Known<'_>) -> Option<Order> {
    let (command, assertion) = field
        .closing_assertions()
        .into_iter()
        .find(|(command, assertion)| !field.could_assert(*command, *assertion, known))?;
    Some(Order::Report(
        command,
        if assertion == Assertion::Waiting {
            Report::Ready
        } else {
            Report::Stopped
        },
    ))
}

/// The command points that the phasing side has left.
fn command_points(field: Field<'_>, known: Known<'_>) -> u32 {
    let (tables, (sent, left)) = (
        &field.setup.tables,
        field.dispatches(field.state.phasing, field.state.turn),
    );
    let kinds = sent.iter().map(|seal| {
        known
            .get(*seal)
            .and_then(ledger::mission)
            .unwrap_or(Mission::Attack)
    });
    match field.commander() {
        Some((_, general, _)) if sent.is_empty() => tables
            .rating(field.unit(general).rating)
            .command_points
            .into(),
        _ => left.saturating_sub(
            kinds
                .map(|kind| u32::from(tables.mission(kind).points))
                .sum(),
        ),
    }
}

pub fn can_afford(field: Field<'_>, method: Method, mission: Mission, known: Known<'_>) -> bool {
    let tables = &field.setup.tables;
    u32::from(tables.method(method).points + tables.mission(mission).points)
        <= command_points(field, known)
}

struct Offers<'a> {
    field: Field<'a>,
    known: Known<'a>,
    menu: Menu,
}

impl Offers<'_> {
    fn is_legal(&self, order: &Order) -> bool {
        self.field.check(order, Strictness::Full).is_ok()
    }

    fn add(
        &mut self,
        text: String,
        detail: impl Into<String>,
        piece: Option<PieceId>,
        place: Option<HexId>,
    ) {
        self.menu.choices.push(Choice {
            attack: text.starts_with("fire") || text.contains(" charge "),
            piece: piece.map(|piece| self.field.id(piece)),
            place: place.map(|place| self.field.hex(place).into()),
            ..Choice::new(text, detail)
        });
    }

    fn offer(
        &mut self,
        order: Order,
        detail: impl Into<String>,
        piece: Option<PieceId>,
        place: Option<HexId>,
    ) {
        if self.is_legal(&order) {
            self.add(self.field.print(&order), detail, piece, place);
        }
    }

    fn form(&mut self, verb: &str, help: &str) {
        self.menu.forms.push(Form::new(syntax(verb), help));
    }

    fn fire(&mut self) {
        let field = self.field;
        let detail = |volley: &Volley| {
            field
                .fire_of(volley)
                .reckon(field)
                .map_or("no effect at this range".into(), |reckoning| {
                    reckoning.summary()
                })
        };
        let mut shots: Vec<Volley> = field.shots(ARTILLERY_RANGE).collect();
        shots.sort_by_key(|shot| (shot.target, shot.guns, shot.firers[0]));
        shots.dedup();
        if !shots.is_empty() {
            self.menu
                .choices
                .push(Choice::new("fire all", "every unit at its nearest target"));
        }
        self.offer(Order::Fire(Vec::new()), "resolve what is aimed", None, None);
        for same in shots.chunk_by(|a, b| (a.target, a.guns) == (b.target, b.guns)) {
            let together = Volley {
                firers: same.iter().map(|shot| shot.firers[0]).collect(),
                ..same[0].clone()
            };
            for shot in same {
                let (firer, target) = (Some(shot.firers[0]), Some(shot.target));
                for volley in [shot]
                    .into_iter()
                    .chain((same.len() > 1).then_some(&together))
                {
                    self.add(
                        field.print(&Order::Fire(vec![volley.clone()])),
                        detail(volley),
                        firer,
                        target,
                    );
                }
                self.add(
                    field.print(&Order::Aim(vec![shot.clone()])),
                    "declare now, and roll when the phase ends",
                    firer,
                    target,
                );
            }
        }
        self.form("fire", "several volleys go in one order, with `;` between");
    }

    fn retreat(&mut self, retreat: &Retreat) -> String {
        let field = self.field;
        let Some((top, at)) = field.top(&retreat.party) else {
            return String::new();
        };
        let ground = field.ground(field.state[top].side);
        self.offer(Order::Stand, "ignore the retreat", Some(top), None);
        for to in retreat.options(field, at, true) {
            for join in [false, true]
                .into_iter()
                .filter(|join| !join || ground.has_friend(to))
            {
                let friends = [
                    (join, "the friends there go along"),
                    (ground.has_friend(to), "displaces friends"),
                    (ground.is_ezoc(to), "draws fire"),
                ];
                let detail = friends
                    .into_iter()
                    .find(|(applies, _)| *applies)
                    .map_or("", |(_, detail)| detail);
                self.offer(
                    Order::Retreat {
                        path: vec![to],
                        facing: None,
                        join,
                    },
                    detail,
                    Some(top),
                    Some(to),
                );
            }
        }
        self.menu.forms.push(Form::new(
            "retreat to HEXES face DIRECTION",
            "without a facing, it faces the danger",
        ));
        format!(
            "Retreat {} from {}: {} to go",
            field.id(top),
            field.hex(at),
            counted(retreat.hexes, "hex", "hexes")
        )
    }

    fn answers(&mut self, frame: &Frame) -> String {
        let field = self.field;
        match frame {
            Frame::Retreat(retreat) => self.retreat(retreat),
            Frame::Reform(reform) => {
                let top = field.top(&reform.party).map(|(top, _)| top);
                self.offer(field.routine_reform(reform), "free", top, None);
                self.offer(Order::Stand, "stay as it is", top, None);
                format!("{} may reform after the combat", field.ids(top.as_slice()))
            }
            Frame::Announce(command) => {
                self.offer(
                    Order::Report(*command, initiative_report(field, *command, self.known)),
                    "as the roll fell",
                    None,
                    None,
                );
                format!(
                    "Say whether the initiative roll made {} a loose cannon",
                    field.title(*command)
                )
            }
            Frame::Dictate(command) => {
                DICTATES
                    .into_iter()
                    .for_each(|words| self.offer(Order::Dictate(words.into()), "", None, None));
                self.form(
                    "dictate",
                    "any movement or attack, but not against its own side",
                );
                format!(
                    "{} is a loose cannon: write its order for this turn",
                    field.title(*command)
                )
            }
            Frame::Appoint(army) => {
                for leader in field.candidates(*army) {
                    let (rating, led) = (field.unit(leader).rating, field.command_of(leader));
                    let detail = format!("rated {rating}; he leaves {}", field.title(led));
                    self.offer(Order::Appoint(leader), detail, Some(leader), None);
                }
                format!("Pick a division commander to lead {}", field.title(*army))
            }
            _ => {
                self.offer(Order::Halt(false), "fight on", None, None);
                self.offer(
                    Order::Halt(true),
                    "end the battle and count the score, if both sides agree",
                    None,
                    None,
                );
                "The battle may end here by agreement".into()
            }
        }
    }

    fn phase(&mut self, only: Option<PieceId>) -> String {
        let field = self.field;
        let own = field.pieces().filter(|(id, piece)| {
            piece.side == field.mover() && only.is_none_or(|only| only == *id)
        });
        let pieces: Vec<PieceId> = own.map(|(id, _)| id).collect();
        let owed = (field.state.phase == Phase::Movement)
            .then(|| report_owed(field, self.known))
            .flatten();
        if owed.is_none() {
            self.add("end".into(), "end the phase", None, None);
        }
        match field.state.phase {
            Phase::SetUp => {
                for piece in pieces
                    .into_iter()
                    .filter(|piece| field.state[*piece].at.is_some())
                {
                    self.in_place(piece);
                    let free = field
                        .setup
                        .placement(piece)
                        .is_some_and(|placed| placed.leeway.is_some());
                    let near = |spot: &HexId| {
                        free && field.state[piece]
                            .at
                            .is_some_and(|at| (1..=8).contains(&field.map().distance(at, *spot)))
                    };
                    for to in field
                        .map()
                        .ids()
                        .filter(near)
                        .filter(|to| field.may_set_up(piece, *to).is_ok())
                    {
                        self.add(
                            format!("move {} to {}", field.id(piece), field.hex(to)),
                            "set up here",
                            Some(piece),
                            Some(to),
                        );
                    }
                }
                "Set-up: choose facings, formations and any hexes left open, then `end`".into()
            }
            Phase::Command => {
                self.command(only);
                self.notices();
                match field.commander() {
                    Some(_) => format!(
                        "Command Phase: send orders ({} command points left) and declare initiative, then `end`",
                        command_points(field, self.known)
                    ),
                    None => "Command Phase: declare any initiative, then `end`".into(),
                }
            }
            Phase::Movement => {
                self.notices();
                self.movement(&pieces);
                match owed {
                    Some(report) => format!(
                        "Movement Phase: move and charge; to end it as things stand, `{}`",
                        field.print(&report)
                    ),
                    None => "Movement Phase: move and charge, then `end`".into(),
                }
            }
            phase => {
                self.fire();
                format!("{}: fire, then `end`", phase.name())
            }
        }
    }
}

/// With `only`, the choices of other pieces are left out.
pub fn menu(field: Field<'_>, known: Known<'_>, only: Option<PieceId>) -> Menu {
    let mut offers = Offers {
        field,
        known,
        menu: Menu::default(),
    };
    offers.menu.prompt = match field.state.frames.last() {
        Some(frame) => offers.answers(frame),
        None => offers.phase(only),
    };
    offers.menu
}

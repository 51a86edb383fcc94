//! What the deciding side may do: the likeliest orders ready made, and forms for the rest.

use super::{able, point};
use crate::play::{Choice, Form, Menu};
use crate::rules::fire_and_fury::orders::{OF_A_CHECK, OF_FIRE, Plan, parse, print};
use crate::rules::fire_and_fury::prelude::*;

/// Of each unit's targets. A form reaches the others.
const LISTED: usize = 3;

struct Offer<'a> {
    field: Field<'a>,
    menu: Menu,
}

impl Offer<'_> {
    fn choice(
        &mut self,
        order: String,
        detail: String,
        piece: &str,
        at: Option<Spot>,
    ) -> &mut Choice {
        self.menu.choices.push_mut(Choice {
            piece: (!piece.is_empty()).then(|| piece.into()),
            point: at.map(|spot| point(self.field.setup, spot)),
            ..Choice::new(order, detail)
        })
    }

    fn form(&mut self, syntax: String, help: &str, piece: &str) {
        self.menu.forms.push(Form {
            piece: (!piece.is_empty()).then(|| piece.into()),
            ..Form::new(syntax, help)
        });
    }

    /// Offers an order as it is typed, if it is legal.
    fn typed(&mut self, text: String, detail: &str, piece: &str) -> bool {
        let field = self.field;
        let order = parse(field, &text).ok();
        let Some(order) = order.filter(|order| field.check(order).is_ok()) else {
            return false;
        };
        let ends = match &order.action {
            Action::Move(steps) => Spot::mean(steps.iter().map(|step| step.to)),
            _ => None,
        };
        self.choice(text, detail.into(), piece, ends);
        true
    }

    fn action(&mut self, action: Action, detail: &str, piece: &str) {
        let order = action.into();
        if self.field.check(&order).is_ok() {
            self.choice(print(self.field, &order), detail.into(), piece, None);
        }
    }

    /// Each leader who has units of his own in play, with them.
    fn commands(&self) -> Vec<(LeaderId, Vec<UnitId>)> {
        let field = self.field;
        let army = field.army(field.state.acting());
        let own = |leader| {
            army.clone()
                .filter(move |unit| field.setup[*unit].leader == leader)
        };
        let all = field
            .setup
            .leaders()
            .map(|leader| (leader, own(leader).collect::<Vec<_>>()));
        all.filter(|(_, units)| !units.is_empty()).collect()
    }

    fn formations(&mut self, unit: UnitId) {
        for formation in Formation::all() {
            if formation.is_for_guns() == self.field.setup[unit].is_battery {
                let action = Action::Form(vec![unit], formation);
                self.action(action, "half a move", self.field.id(unit));
            }
        }
    }

    fn leader(&mut self, leader: LeaderId) {
        let (field, name) = (self.field, &self.field.setup[leader].id);
        if !able::rides(field, leader) {
            return;
        }
        self.action(Action::Detach(leader), "", name);
        if !field.setup.umpired {
            self.form(format!("ride {name} to X Y"), "move the leader alone", name);
        }
        self.form(
            format!("attach {name} to UNIT"),
            "he leads it, and shares its danger",
            name,
        );
        let own = field.army(field.state.acting());
        for unit in own.filter(|unit| field.setup[*unit].leader == leader) {
            self.action(Action::Attach(leader, unit), "", name);
        }
    }

    fn unit_moves(&mut self, unit: UnitId) {
        let (field, id) = (self.field, self.field.id(unit));
        if !able::maneuvers(field, unit) {
            return;
        }
        // A click on the ground takes a piece's first form, so the move comes before the turn.
        if able::moves(field, unit) {
            let left = field.allowance(unit, Ground::Open, 0);
            let help = format!("go as far as it may: {} left in the open", Inches(left));
            self.form(format!("advance {id} toward X Y"), &help, id);
            self.formations(unit);
        }
        if able::turns(field, unit) {
            self.form(format!("face {id} toward X Y"), "turn on the spot", id);
        }
        if able::refuses_flanks(field, unit) {
            for flank in Flank::all() {
                let detail = "half a move: a third of the line faces that way";
                self.action(Action::Refuse(vec![unit], Some(flank)), detail, id);
            }
            self.action(Action::Refuse(vec![unit], None), "free", id);
        }
        if !able::marches(field, unit) {
            return;
        }
        self.form(
            format!("withdraw {id} toward X Y"),
            "keep its facing, at half rate",
            id,
        );
        self.typed(
            format!("advance {id}"),
            "straight ahead, as far as it may",
            id,
        );
        for target in Plan::new(field)
            .within_charge(unit)
            .into_iter()
            .take(LISTED)
        {
            if Plan::new(field).charge(unit, target).is_ok() {
                let order = format!("charge {id} at {}", field.id(target));
                let at = Some(field.state[target].place.centre);
                let [own, enemy] = field.prospects(unit, target);
                self.choice(
                    order,
                    format!("{own:+} against {enemy:+}, before both sides fire"),
                    id,
                    at,
                );
            }
        }
    }

    fn maneuver(&mut self) {
        let field = self.field;
        for (leader, units) in self.commands() {
            let name = &field.setup[leader].id;
            let mobile = |unit: &UnitId| {
                let free =
                    field.state[*unit].activated && field.allowance(*unit, Ground::Open, 0) > 0;
                free && field.state[*unit].formation != Formation::Unlimbered
            };
            if units.iter().any(mobile) {
                self.typed(
                    format!("advance {name}"),
                    "all his units, straight ahead",
                    name,
                );
                self.typed(format!("charge {name}"), "each at the nearest enemy", name);
                self.form(
                    format!("advance {name} toward X Y"),
                    "all his units, abreast",
                    name,
                );
            }
            units.into_iter().for_each(|unit| self.unit_moves(unit));
        }
        self.form(
            "move UNITS to X Y facing DEGREES".into(),
            "to an exact place",
            "",
        );
        self.form(
            "wheel UNITS left|right DEGREES".into(),
            "about the inner flank",
            "",
        );
    }

    fn fire(&mut self) {
        let field = self.field;
        self.typed(
            "fire at will".into(),
            "every unit picks its target, and the phase ends",
            "",
        );
        for (leader, units) in self.commands() {
            let before = self.menu.choices.len();
            units.into_iter().for_each(|unit| self.unit_shots(unit));
            if self.menu.choices.len() > before {
                let name = &field.setup[leader].id;
                let detail = "his units pick their targets; `done` rolls".into();
                self.choice(format!("aim {name} at will"), detail, name, None);
            }
        }
        self.form(
            "aim UNITS at UNIT".into(),
            "a leader's name stands for all his units",
            "",
        );
    }

    fn fights(&mut self) {
        let field = self.field;
        for defender in field.army(field.state.player.other()) {
            if let Some(first) = field.chargers_of(defender).next()
                && field.check_fight(defender).is_ok()
            {
                let order = format!("fight {}", field.id(defender));
                let detail = format!(
                    "the charge by {}, now",
                    field.ids(field.chargers_of(defender))
                );
                let at = (!field.setup.umpired).then_some(field.state[defender].place.centre);
                self.choice(order, detail, field.id(first), at).attack = true;
            }
        }
    }

    fn unit_shots(&mut self, unit: UnitId) {
        let (field, id) = (self.field, self.field.id(unit));
        let before = self.menu.choices.len();
        for shot in field.shots_of(unit, &[]).take(LISTED) {
            let (target, at) = (field.id(shot.target), field.state[shot.target].place.centre);
            let (range, points) = (Inches(shot.range), Length(shot.points));
            let detail = format!("range {range}, fire points {points}{}", shot.conditions);
            self.choice(
                format!("aim {id} at {target}"),
                detail.clone(),
                id,
                Some(at),
            );
            self.choice(format!("fire {id} at {target}"), detail, id, Some(at))
                .attack = true;
        }
        if self.menu.choices.len() > before {
            self.form(
                format!("aim {id} at X Y"),
                "declare fire at the enemy there",
                id,
            );
        }
        if able::pivots(field, unit) {
            self.form(format!("pivot {id} toward X Y"), "before it fires", id);
        }
    }

    fn umpire(&mut self) {
        let field = self.field;
        if field.state.phase == Phase::Maneuver {
            for (leader, units) in self.commands() {
                let name = &field.setup[leader].id;
                self.typed(format!("check {name}"), "in command and in the open", name);
                units.into_iter().for_each(|unit| self.formations(unit));
            }
            let [of_a_check, of_a_charge] = [OF_A_CHECK, able::OF_A_CHARGE].map(Condition::listed);
            self.form("check UNITS CONDITIONS".into(), &of_a_check, "");
            self.form("charge UNITS at UNIT CONDITIONS".into(), &of_a_charge, "");
            let help = "an enemy has come within close range";
            self.form("activate UNIT".into(), help, "");
        } else {
            let shot = |verb| format!("{verb} UNITS at UNIT range INCHES CONDITIONS");
            self.form(shot("fire"), &Condition::listed(OF_FIRE), "");
            self.form(shot("aim"), "joins the next `fire`", "");
        }
        self.form(
            "skip to turn NUMBER".into(),
            "pass over turns with nothing to record",
            "",
        );
        let key = |taken| Sighting::Key { taken };
        for sighting in [Sighting::Crossing, key(true), key(false)] {
            self.action(Action::Report(sighting), "", "");
        }
    }
}

pub fn menu(field: Field<'_>) -> Menu {
    let maneuver = field.state.phase == Phase::Maneuver;
    let task = match (maneuver, field.setup.umpired) {
        (true, true) => "take maneuver checks and declare charges",
        (true, false) => "move units and declare charges",
        (false, _) => "declare fire",
    };
    let menu = Menu {
        prompt: format!("{}: {task}, then `done`", field.phase_name()),
        ..Menu::default()
    };
    let mut offer = Offer { field, menu };
    let ending = match field.state.aimed.len() {
        0 => "end the phase".into(),
        count => format!("roll the declared fire ({count} aimed), and end the phase"),
    };
    offer.choice("done".into(), ending, "", None);
    match (field.setup.umpired, maneuver) {
        (true, _) => offer.umpire(),
        (false, true) => offer.maneuver(),
        (false, false) => offer.fire(),
    }
    if field.state.phase == Phase::OffensiveFire {
        offer.fights();
    }
    if maneuver {
        field
            .setup
            .leaders()
            .for_each(|leader| offer.leader(leader));
    }
    offer.menu
}

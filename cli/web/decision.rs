//! What the page offers the player now, and what an order would do if it were given.

use adjutant_core::Seat;
use adjutant_core::play::{
    Blank, Choice, Eyes, KnownCard, Menu, Offer, Pending, Strictness, Takes, TypedForm, TypedMenu,
};
use serde::{Deserialize, Serialize};

use super::{hint, module};
use crate::app::trial::{Rehearsal, Trial};
use crate::app::{App, Session, look, play};
use crate::error::{CliError, Result};
use crate::hint::Hint;

/// Each costs a copy of the position.
const MOST_TRIED: usize = 24;

#[derive(Default, Serialize)]
pub struct Decision {
    #[serde(flatten)]
    menu: TypedMenu,
    /// The side that is to act.
    side: Option<String>,
    /// Of the choices that belong to no piece or place, those that dice follow at once.
    rolling: Vec<String>,
    /// Why Undo would fail.
    no_undo: Option<String>,
    /// The player's cards, whoever is to act.
    hand: Vec<KnownCard>,
}

/// The choices where the player types the outcome of a roll or a draw.
fn chance(session: &Session) -> TypedMenu {
    let game = session.game();
    let choices = look::options(session, "").choices;
    let mut menu = TypedMenu::from(Menu {
        choices,
        ..Menu::default()
    });
    let purpose = game.position().purpose();
    let (prompt, unasked) = match game.pending() {
        Pending::Roll(_, dice) => {
            let (count, sides) = (dice.count, dice.sides);
            let form = TypedForm::new("rolled", "Enter the dice", "rolled {faces}");
            let mut faces = Blank::new("faces", "Faces", Takes::Faces { count, sides });
            faces.among = game.position().face_names();
            menu.forms = vec![form.blank(faces)];
            (format!("Roll {dice}: {purpose}"), "Roll for me")
        }
        _ => (format!("Draw: {purpose}"), "Draw for me"),
    };
    if let Some(any) = menu.choices.first_mut() {
        *any = Offer::from(Choice::new(any.choice.order.clone(), ""));
        (any.label, any.done) = (Some(unasked.into()), true);
    }
    menu.prompt = prompt;
    menu
}

fn rolling(session: &Session, menu: &TypedMenu) -> Vec<String> {
    let Ok(rehearsal) = Rehearsal::new(session) else {
        return Vec::new();
    };
    let choices = menu.choices.iter().map(|offer| &offer.choice);
    let general = choices.filter(|choice| choice.piece.is_none() && choice.place.is_none());
    let orders = general.take(MOST_TRIED).map(|choice| &choice.order);
    orders.filter(|it| rehearsal.rolls(it)).cloned().collect()
}

/// Where one player moves both sides, the hand is that of the side to act.
fn hand(session: &Session, acting: Option<Seat>) -> Vec<KnownCard> {
    let game = session.game();
    let seat = match game.eyes() {
        Eyes::Seat(seat) => Some(seat),
        Eyes::Both => acting,
        Eyes::Public => None,
    };
    let cards = |seat| {
        game.position()
            .hand(game.seals().seen_by(Eyes::Seat(seat)), seat)
    };
    let mut hand = seat.map_or(Vec::new(), cards);
    if look::is_waiting(session) || !matches!(game.pending(), Pending::Decide(_)) {
        hand.iter_mut().for_each(|card| card.offers.clear());
    }
    hand
}

impl Decision {
    pub fn of(session: &Session) -> Decision {
        let game = session.game();
        let seat = match game.pending() {
            _ if game.is_over() => None,
            Pending::Roll(seat, _) => Some(seat),
            pending => pending.seat(),
        };
        let mut decision = Decision {
            side: seat.map(|seat| game.side(seat).into()),
            no_undo: play::may_undo(session).err().map(|error| error.message),
            hand: hand(session, seat),
            ..Decision::default()
        };
        match game.pending() {
            _ if look::is_waiting(session) => {}
            Pending::Decide(seat) => {
                let known = game.seals().seen_by(Eyes::Seat(seat));
                decision.menu = game.position().typed_menu(known);
                decision.rolling = rolling(session, &decision.menu);
            }
            _ => decision.menu = chance(session),
        }
        decision
    }
}

#[derive(Deserialize)]
pub struct Question {
    /// Each is the orders of one gesture.
    tries: Vec<Vec<String>>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Legal(Trial),
    Refused {
        error: String,
        hint: Option<String>,
        /// Whether it rests on a stand-in alone.
        forcible: bool,
    },
}

pub fn try_out(app: &App, question: Question) -> Result<Vec<Answer>> {
    if question.tries.len() > MOST_TRIED {
        let reason = format!("at most {MOST_TRIED} orders can be tried at once");
        return Err(CliError::usage(reason).hint("reload the page"));
    }
    let session = app.open()?;
    let rehearsal = Rehearsal::new(&session)?;
    let answer = |orders: &Vec<String>| match rehearsal
        .attempt(&module::snapped(&session, orders), Strictness::Full)
    {
        Ok(trial) => Answer::Legal(trial),
        Err(error) => {
            let hint = error.hint.unwrap_or_default();
            let (forcible, words) = (hint.has(Hint::Force), hint::spell(&hint));
            Answer::Refused {
                error: error.message,
                hint: (!forcible && !hint.has(Hint::ListOrders)).then_some(words),
                forcible,
            }
        }
    };
    Ok(question.tries.iter().map(answer).collect())
}

//! What each order, roll, draw and opening does to the table.

pub mod check;
pub mod narrate;
pub mod ruling;
pub mod secrets;

use super::prelude::*;
use super::state::{Face, Piece, Sealed, SealedNote, Task};
use crate::kit::context;
use crate::play::Input;

pub type Battle<'a> = context::Battle<'a, Setup, State>;

pub fn apply(battle: &mut Battle<'_>, input: Input<'_, Order>) {
    match input {
        Input::Order(order, seals) => {
            // A comment speaks for itself, and these others are told when their outcome is known.
            if !matches!(
                order,
                Order::Comment(_) | Order::Roll(_) | Order::Draw { .. } | Order::Reveal(_)
            ) {
                battle.note(|field| narrate::order(field, order));
            }
            // Remarks and files may come before the answer to an offer; any other order declines it.
            if !matches!(order, Order::Comment(_) | Order::Attach(_) | Order::Agree) {
                battle.state.offer = None;
            }
            obey(battle.state, order, seals.first().copied());
        }
        Input::Sealed(pool) => {
            if let Some(Task::Draw { cup }) = battle.state.tasks.front() {
                battle.state.cups[*cup].pool = pool.to_vec();
            }
        }
        Input::Roll(faces) => {
            if let Some(Task::Roll(roll)) = battle.state.tasks.pop_front() {
                battle.note(|field| narrate::roll(field, &roll, faces));
            }
        }
        Input::Draw(lot) => {
            if let Some(Task::Draw { cup }) = battle.state.tasks.pop_front() {
                draw(battle.state, cup, lot);
                battle.note(|field| narrate::drawn(field, cup));
            }
        }
        Input::Opened(secret) => {
            if let Some(Task::Open(hidden, _)) = battle.state.tasks.pop_front() {
                let was = narrate::hidden(battle.state, hidden);
                open(battle.state, hidden, secret);
                battle.note(|field| narrate::revealed(field, hidden, &was, secret));
            }
        }
    }
}

/// `seal` is that of an order which seals something.
pub fn obey(state: &mut State, order: &Order, seal: Option<SealId>) {
    let owner = state.pen;
    let sealed = seal.map(|seal| Sealed { owner, seal });
    match order {
        Order::Create { name, at, side } => {
            let (id, at, side) = (name.clone(), Some(at.clone()), *side);
            state.add_piece(Piece {
                id,
                at,
                side,
                ..Piece::default()
            });
        }
        Order::CreateHidden { at } => {
            let (number, id) = next_hidden_id(state);
            let (face, at, side) = (Face::Numbered, Some(at.clone()), Some(owner));
            let piece = state.add_piece(Piece {
                id,
                face,
                at,
                side,
                ..Piece::default()
            });
            state.hidden_ids = number;
            state.hidden.extend(sealed.map(|sealed| (piece, sealed)));
        }
        Order::Place { piece, at } | Order::Move { piece, to: at, .. } => {
            let piece = &mut state.pieces[*piece];
            piece.at.get_or_insert_default().clone_from(at);
            piece.removed = false;
        }
        Order::Flip(piece) => state.pieces[*piece].flipped ^= true,
        Order::Mark { piece, mark } => state.pieces[*piece].marks.push(mark.clone()),
        Order::Unmark { piece, mark } => state.pieces[*piece].marks.retain(|other| other != mark),
        Order::Remove(piece) => {
            let piece = &mut state.pieces[*piece];
            (piece.at, piece.removed) = (None, true);
        }
        Order::Hide(piece) => state.hidden.extend(sealed.map(|sealed| (*piece, sealed))),
        Order::Roll(rolls) => state.tasks.extend(rolls.iter().cloned().map(Task::Roll)),
        Order::Fill { cup, secret, chits } => {
            let index = state.cup_named(cup).unwrap_or_else(|| {
                state
                    .cups
                    .push(Cup::new(cup.clone(), secret.then_some(owner)));
                state.cups.len() - 1
            });
            for (name, count) in chits {
                state.cups[index].add(name, *count);
            }
        }
        Order::Draw { cup, count } => state
            .tasks
            .extend((0..*count).map(|_| Task::Draw { cup: *cup })),
        Order::Hold(Chit { cup, kind }) => {
            let cup = &mut state.cups[*cup];
            match cup.lying(*kind, None) {
                Some(at) => cup.drawn[at].holder = Some(owner),
                None => cup.turn_up(*kind, Some(owner)),
            }
        }
        Order::Choose { cup } => {
            state.cups[*cup].pool.clear();
            if let Some(seal) = seal {
                take_unseen(state, *cup, seal);
            }
        }
        Order::Discard(Chit { cup, kind }) => {
            let cup = &mut state.cups[*cup];
            if let Some(at) = cup.lying(*kind, Some(owner)) {
                cup.drawn[at].holder = None;
            }
        }
        Order::Return(Chit { cup, kind }) => {
            let cup = &mut state.cups[*cup];
            if let Some(at) = cup.within_reach(*kind, owner) {
                cup.drawn.remove(at);
                cup.put_in(*kind, 1);
            }
        }
        Order::ReturnSecret(number) => {
            if let Some((cup, _)) = state.secret_chit(*number) {
                state.cups[cup].hand.remove(number);
                state.cups[cup].pool.clear();
            }
        }
        Order::Retire(Chit { cup, kind }) => {
            let cup = &mut state.cups[*cup];
            match cup.within_reach(*kind, owner) {
                Some(at) => _ = cup.drawn.remove(at),
                None => cup.kinds[*kind].unseen -= 1,
            }
        }
        Order::Reshuffle { cup } => {
            let cup = &mut state.cups[*cup];
            let discards = cup.drawn.extract_if(.., |chit| chit.holder.is_none());
            for chit in discards.collect::<Vec<_>>() {
                cup.put_in(chit.kind, 1);
            }
        }
        Order::Note => state.notes.extend(sealed.map(|sealed| SealedNote {
            sealed,
            open: false,
        })),
        Order::Reveal(hidden) => {
            let task = state
                .sealed(*hidden)
                .map(|sealed| Task::Open(*hidden, sealed.seal));
            state.tasks.extend(task);
        }
        Order::Comment(_) => {}
        Order::Attach(file) => state.files.push((file.name().into(), file.bytes().len())),
        Order::Turn { number, label } => (state.turn, state.turn_label) = (*number, label.clone()),
        Order::Pass => state.pen = owner.other(),
        // Nobody need agree to a concession.
        Order::End(ending) if ending.winner == Some(owner.other()) => {
            state.result = Some(ending.clone())
        }
        Order::End(ending) => (state.offer, state.pen) = (Some(ending.clone()), owner.other()),
        Order::Agree => state.result = state.offer.take(),
    }
}

/// The number and the id of the next piece that is placed hidden.
pub fn next_hidden_id(state: &State) -> (usize, String) {
    let mut ids = (state.hidden_ids + 1..).map(|number| (number, format!("H{number}")));
    let free = ids.find(|(_, id)| state.piece_named(id).is_none());
    free.expect("there are more numbers than pieces")
}

fn take_unseen(state: &mut State, cup: usize, seal: SealId) {
    state.secret_chits += 1;
    state.cups[cup].hand.insert(state.secret_chits, seal);
}

fn draw(state: &mut State, index: usize, lot: usize) {
    let cup = &mut state.cups[index];
    if cup.owner.is_none() {
        let kind = cup.drawable().nth(lot);
        if let Some(kind) = kind {
            cup.turn_up(kind, None);
            state.last_cup = Some(index);
        }
    } else if lot < cup.pool.len() {
        let seal = cup.pool.remove(lot);
        take_unseen(state, index, seal);
    }
}

fn open(state: &mut State, hidden: Hidden, secret: &str) {
    match hidden {
        Hidden::Piece(piece) => state.unveil(piece, secret),
        Hidden::Note(number) => state.notes[number - 1].open = true,
        Hidden::Chit(number) => {
            if let Some((cup, _)) = state.secret_chit(number)
                && let Some(kind) = state.cups[cup].kind_named(secret)
            {
                state.cups[cup].hand.remove(&number);
                state.cups[cup].turn_up(kind, None);
            }
        }
    }
}

pub fn roll_purpose(setup: &Setup, roll: &Roll) -> String {
    let Some((table, column)) = roll.look_up else {
        let stated = !roll.purpose.is_empty();
        return if stated {
            &roll.purpose
        } else {
            "no stated purpose"
        }
        .into();
    };
    let heading = setup.tables[table].heading(column);
    match roll.purpose.as_str() {
        "" => heading,
        purpose => format!("{purpose} ({heading})"),
    }
}

/// The record keeps these words.
pub fn purpose(field: Field<'_>) -> String {
    match field.state.tasks.front() {
        Some(Task::Roll(roll)) => roll_purpose(field.setup, roll),
        Some(Task::Draw { cup }) => format!("a chit from {}", field.state.cups[*cup].name),
        Some(Task::Open(what, _)) => format!("revealing {}", narrate::hidden(field.state, *what)),
        None => String::new(),
    }
}

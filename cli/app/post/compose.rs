//! The subjects and the words of a game's mails. They are written from the public game alone.

use adjutant_core::Seat;
use adjutant_core::game::{Game, Public};
use adjutant_core::record::DiceMode;

use crate::app::plan::Plan;
use crate::app::status::name_of;
use crate::app::{Session, now, send};
use crate::error::Result;
use crate::mail::{Content, Posting};

/// A mail that is ready to go.
pub struct Composed {
    pub to: Vec<String>,
    pub id: String,
    pub bytes: Vec<u8>,
}

impl From<Posting<'_>> for Composed {
    fn from(posting: Posting<'_>) -> Composed {
        Composed {
            to: posting.to.to_vec(),
            id: posting.message_id(),
            bytes: posting.to_bytes(),
        }
    }
}

/// The title is cut first, so that whose move it is always shows.
fn subject(game: &Public) -> String {
    let (record, title) = (game.record(), &game.scenario().header.title);
    let [first, second] = Seat::BOTH.map(|seat| format!("{:.20}", name_of(game, seat)));
    let of = |seat| if seat == Seat::First { &first } else { &second };
    if !record.is_joined() {
        return format!(
            "{} invites you to play {title}",
            of(game.scenario().creator)
        );
    }
    let wanted = match record.asked() {
        _ if game.is_over() => "the game is over".into(),
        Some(asked) => format!("dice for {}", of(asked.seat)),
        None => format!("{} to move", of(game.due())),
    };
    format!(
        "{title:.50}, {first} v {second}: {:.24}, {wanted}",
        game.position().turn_label()
    )
}

fn invitation(game: &Public) -> String {
    let (header, creator) = (&game.scenario().header, game.scenario().creator);
    let (host, title, side) = (
        name_of(game, creator),
        &header.title,
        game.side(creator.other()),
    );
    let dice = match game.record().dice() {
        DiceMode::Mutual => {
            "Both computers make each roll together, so neither player can foresee or choose it."
        }
        DiceMode::Witness { .. } => {
            "A third party's computer has a part in each roll, so neither player can foresee or choose it."
        }
        _ => "Each player's dice are taken on trust.",
    };
    format!(
        "{host} invites you to play {title} by mail. You would have the {side} side.\n\n\
         The game is kept by Adjutant, a free program for Windows, macOS and Linux. It shows the\n\
         map, knows the rules, and carries the moves in mails like this one. There is no web site\n\
         to sign up to. {dice}\n\n\
         To play:\n\n\
         1. Install Adjutant. If you do not have it, reply to this mail and ask {host} for it.\n\
         2. Start it, and choose \"Set up my mail\". The invitation then appears under \"My games\".\n\
         \x20  Or save the attached file, and drop it on Adjutant's page.\n\
         3. Look at the map and the options, and click \"Join\".\n\n\
         If you would rather not play, do nothing. The rest of this mail is for the program."
    )
}

const MOVE: &str = "Adjutant takes in this move by itself, once your mail is set up in it. If it is not, save\n\
                    this mail or its attachment, and drop it on Adjutant's page.";
const REPORT: &str = "You are sent this game to follow. Once your mail is set up in Adjutant, the game appears\n\
                      there and keeps itself up to date. It shows only what both players can see.";

/// The file for the opponent or, as a `report`, for the followers.
pub fn with_file(session: &Session, from: &str, file: &str, is_report: bool) -> Result<Composed> {
    let (game, seat, post) = (
        session.game.to_public().signed(),
        session.seat()?,
        &session.settings.post,
    );
    let is_joined = game.record().is_joined();
    let file_name = &format!(
        "{}-{}.adj",
        send::file_stem(session, seat),
        game.record().len()
    );
    let (words, content) = match (is_report, is_joined) {
        (true, _) => (REPORT.into(), Content::Report { file_name, file }),
        (_, true) => (MOVE.into(), Content::Move { file_name, file }),
        _ if post.last_mail.is_none() && post.repeat == 0 => {
            (invitation(&game), Content::Invitation { file_name, file })
        }
        _ => (invitation(&game), Content::Move { file_name, file }),
    };
    Ok(Composed::from(Posting {
        from: (name_of(&game, seat), from),
        to: if is_report {
            &post.cc
        } else {
            post.to.as_slice()
        },
        subject: &subject(&game),
        time: send::signed_at(session),
        game: &game.record().id().to_string(),
        repeat: post.repeat,
        words: &words,
        content,
    }))
}

pub fn with_plan(real: &Game, plan: &Plan, from: &str, captain: String) -> Composed {
    let orders: Vec<String> = plan
        .orders
        .iter()
        .map(|order| order.replace('#', "\\#"))
        .collect();
    Composed::from(Posting {
        from: ("", from),
        to: &[captain],
        subject: &format!("A plan for {}", subject(&real.to_public())),
        time: now(),
        game: &real.record().id().to_string(),
        repeat: 0,
        words: &format!(
            "# A teammate's plan. Adjutant offers it to you with the game, to give in one step.\n\n{}\n",
            orders.join("\n")
        ),
        content: Content::Plan { after: &plan.after },
    })
}

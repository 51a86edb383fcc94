//! Starting a game.

use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::Policy;
use adjutant_core::record::{DiceMode, PrivateKey};
use adjutant_core::scenario::Scenario;
use adjutant_core::{Seat, limits, registry};
use adjutant_store::{Home, LineId, Name};

use super::bot::{Against, Match};
use super::play;
use super::play::Progress;
use super::preferences::Preferences;
use super::witnessing;
use super::{App, Session, catalogue, fresh_dice};
use crate::error::{CliError, Result};
use crate::hint::{Hint, phrase};
use crate::system::{self, random_bytes};
use crate::witness::client::Client;

#[derive(Default)]
pub struct NewGame {
    /// An id or a folder.
    pub scenario: String,
    /// The player's name and side; `None` for a solo game.
    pub player: Option<(String, String)>,
    /// For a solo game in which the bot has the other side.
    pub bot: Option<Against>,
    pub dice: Option<String>,
    pub rules: Option<String>,
    pub options: Vec<(String, String)>,
    pub name: Option<Name>,
    pub seating: Seating,
}

/// What a player settles on taking a seat.
#[derive(Clone, Default)]
pub struct Seating {
    /// The topics on which the usual standing order is to hold.
    pub standing: Option<Vec<String>>,
    /// The opponent's, for a game through the mail account.
    pub address: Option<String>,
}

/// Reads `--dice`. Naming a witness is the approval to fetch its key.
pub fn dice_mode(text: &str) -> Result<DiceMode> {
    let (mode, url) = text.trim().split_once('=').unwrap_or((text.trim(), ""));
    match (mode.to_lowercase().as_str(), url) {
        ("mutual", "") => Ok(DiceMode::Mutual),
        ("trust", "") => Ok(DiceMode::Trust),
        ("table", "") => Ok(DiceMode::Table),
        ("witness", url) if !url.is_empty() => {
            let url = Client::address(url)?;
            Ok(DiceMode::Witness {
                key: Client::new(&url).key()?,
                url,
            })
        }
        _ => Err(CliError::usage(format!("`{text}` is not a dice mode"))
            .hint("choose mutual, witness=URL, trust or table")),
    }
}

pub fn player_name(name: &str) -> Result<String> {
    let name = name.trim();
    let most = limits::NAME_CHARS;
    if name.is_empty() || name.chars().count() > most || name.chars().any(char::is_control) {
        return Err(CliError::refused(format!(
            "a player's name is one line of 1 to {most} characters"
        ))
        .hint("give another name"));
    }
    Ok(name.into())
}

pub fn seat_of(scenario: &Scenario, side: &str) -> Result<Seat> {
    scenario.header.seat(side).ok_or_else(|| {
        CliError::refused(format!("there is no side `{side}`"))
            .hint(format!("choose {}", scenario.header.sides.join(" or ")))
    })
}

/// The home's key, which is made when it is first needed.
pub fn key_of(home: &Home) -> Result<PrivateKey> {
    if let Some(bytes) = home.key()? {
        return Ok(PrivateKey::from_bytes(&bytes));
    }
    let bytes = random_bytes()?;
    home.put_key(&bytes)?;
    Ok(PrivateKey::from_bytes(&bytes))
}

pub fn new_game(app: &App, wanted: NewGame) -> Result<Progress> {
    let (scenario, notices) = catalogue::find(app, &wanted.scenario)?;
    let mut session = begin(app, wanted, scenario)?;
    session.save()?;
    session.notices.extend(notices.into_iter().map(Into::into));
    Ok(play::progress(&mut session, 0, 0))
}

/// A new game, as yet unsaved.
pub(super) fn begin(app: &App, wanted: NewGame, mut scenario: Scenario) -> Result<Session> {
    for (name, value) in &wanted.options {
        scenario.set_option(name, value).map_err(|error| {
            CliError::refused(error.cause).hint(phrase!(
                "each scenario has its own options: ",
                Hint::ListScenarios
            ))
        })?;
    }
    if let Some((_, side)) = &wanted.player {
        scenario.creator = seat_of(&scenario, side)?;
    }
    let bot = wanted.bot.as_ref().filter(|_| wanted.player.is_none());
    let bot = bot.map(|against| Match::new(LineId::MAIN, &scenario, against));
    let bot = bot.transpose()?;
    match wanted.rules.as_deref().map(str::to_lowercase).as_deref() {
        Some("tabletop") => scenario = registry::on_tabletop(&scenario)?,
        Some(other) if other != scenario.header.rules => {
            return Err(CliError::refused(format!(
                "this scenario cannot be played under the rules `{other}`"
            ))
            .hint(Hint::ChooseRules));
        }
        _ => {}
    }
    registry::start(&scenario)?;
    let (opponent, usual_dice) = match &wanted.player {
        Some((name, _)) => (
            Opponent::Invited {
                name: player_name(name)?,
            },
            "mutual",
        ),
        None => (Opponent::Nobody, "trust"),
    };
    let dice = dice_mode(wanted.dice.as_deref().unwrap_or(usual_dice))?;
    if dice.is_proved() && wanted.player.is_none() {
        return Err(
            CliError::refused(format!("{} dice need an opponent", dice.name()))
                .hint(Hint::ChooseSoloDice),
        );
    }
    let home = app.home()?;
    let key = wanted.player.as_ref().map(|_| key_of(&home)).transpose()?;
    let game = Game::create(
        &scenario,
        opponent,
        dice.clone(),
        random_bytes()?,
        Reader::new(key).narrating(0),
    )?;
    let mut session = Session::create(home, wanted.name, game)?;
    witnessing::adopt_dice(&mut session, &dice, &|_, _| true)?;
    sit_down(&mut session, &wanted.seating);
    session.settings.set_bot(LineId::MAIN, bot);
    session
        .settings
        .hide_secrets(LineId::MAIN, &mut session.game);
    play::advance(&mut session, &mut fresh_dice()?)?;
    Ok(session)
}

/// Settles what the player chose, and says what they should know.
pub(super) fn sit_down(session: &mut Session, seating: &Seating) {
    let Some(player) = session
        .game
        .seat()
        .and_then(|seat| session.game.record().player(seat))
    else {
        return;
    };
    let dir = session.home.dir();
    Preferences::update(dir, |it| it.player = Some(player.name.clone()));
    session.settings.computer = Some(system::computer(dir));
    session.settings.post.to.clone_from(&seating.address);
    if session.game.record().format() == 1 {
        session.notices.push("an older Adjutant started this game, so it lacks two protections that a new game has; the manual's page on fair play names them".into());
    }
    if session.game.seat() != Some(session.game.scenario().creator) {
        let lacking = session.lacks_module();
        session.notices.extend(lacking);
    }
    let topics = session.game.position().topics();
    match &seating.standing {
        Some(chosen) => {
            let mut policy = Policy::sensible(&topics);
            policy.0.retain(|standing| chosen.contains(&standing.topic));
            session.settings.wish = Some(policy);
        }
        None if topics.is_empty() => {}
        None => session
            .notices
            .push(phrase!(Hint::UsualStanding, ", and saves many mails")),
    }
    session.notices.push(Hint::BackUp.into());
}

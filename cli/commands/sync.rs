//! `adjutant sync`.

use super::Approval;
use crate::app::App;
use crate::app::post::{Postman, invitations};
use crate::app::round::{News, Round};
use crate::app::status::{self, Next};
use crate::error::Result;
use crate::render::{Done, Printer};

/// Fetch your moves from your mail account, answer what needs no decision, and send the outbox
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant sync --as Bob")]
pub struct Args {
    /// Your name, to join the game of an invitation that waits
    #[arg(long = "as", value_name = "NAME")]
    player: Option<String>,
    /// Which invitation, if several wait
    #[arg(long, value_name = "ID", requires = "player")]
    invitation: Option<String>,
    /// Take an invitation off the list, and do nothing else; its sender is not told
    #[arg(long, value_name = "ID", conflicts_with = "player")]
    decline: Option<String>,
    #[command(flatten)]
    approval: Approval,
}

/// Prints a round. If it is the last, its gravest trouble is the command's failure.
pub(super) fn report(printer: Printer, mut round: Round, is_last: bool) -> Result<()> {
    round.troubles.sort_by_key(|error| error.kind);
    let failure = round.troubles.pop_if(|_| is_last);
    let troubles = round.troubles.into_iter().map(News::from);
    round
        .news
        .into_iter()
        .chain(troubles)
        .for_each(|news| printer.print(&news));
    failure.map_or_else(|| printer.check(), Err)
}

/// What the player has made ready for the mail, and not sent.
fn unsent(app: &App) -> Result<Vec<String>> {
    let games = status::games(app)?.games.into_iter();
    let ready = games.filter(|it| it.next == Next::Send && it.mail.is_some());
    Ok(Vec::from_iter(
        ready.map(|it| format!("{}: {}", it.game, it.prompt)),
    ))
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    if let Some(id) = &args.decline {
        invitations::decline(app, &invitations::find(app, Some(id))?);
        printer.print(&Done::new("The invitation is off the list."));
        return Ok(());
    }
    let mut postman = Postman::new(app);
    postman.joining = args.player.map(|player| (player, args.invitation));
    postman.approves = args.approval.yes;
    let round = postman.round();
    if round.news.is_empty() && round.troubles.is_empty() && !printer.json {
        printer.print(&Done {
            notices: unsent(app)?,
            ..Done::new("No mail has come, and the outbox is empty.")
        });
    }
    report(printer, round, true)
}

//! `adjutant standing`.

use crate::app::App;
use crate::app::standing;
use crate::app::standing::StandingChange;
use crate::error::{CliError, Result};
use crate::render::Printer;

/// Leave answers to routine questions, which saves mails; your opponent can read them
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant standing default")]
pub struct Args {
    /// A topic; `default` for a sensible set; `none` to be asked everything. Leave out to list them
    topic: Option<String>,
    /// The answer, or `ask`
    answer: Option<String>,
    /// Let it lapse when this game turn begins, counted from 1
    #[arg(long, value_name = "TURN", requires = "answer")]
    until: Option<u32>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open()?;
    let change = match (args.topic.map(|topic| topic.to_lowercase()), args.answer) {
        (None, _) => {
            printer.print(&standing::standing_orders(&session));
            return Ok(());
        }
        (Some(topic), Some(answer)) => StandingChange::Set {
            topic,
            answer,
            until: args.until,
        },
        (Some(word), None) if word == "default" => StandingChange::Default,
        (Some(word), None) if word == "none" => StandingChange::Clear,
        (Some(topic), None) => {
            return Err(CliError::usage(format!("`{topic}` needs an answer"))
                .hint("`adjutant standing` lists the topics and their answers"));
        }
    };
    printer.print(&standing::change_standing(&mut session, &change)?);
    Ok(())
}

//! `adjutant do`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use adjutant_core::game::notation::{check_script, script_lines};
use adjutant_core::kit::names::first_word;
use adjutant_core::play::Strictness;

use crate::app::App;
use crate::app::attachment;
use crate::app::files::Input;
use crate::app::plan::{self, Plan};
use crate::app::play;
use crate::app::play::Progress;
use crate::error::{CliError, Result};
use crate::render::{Done, Printer};

/// Give an order, or a file of them
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant do \"fire Munch at 3018\"")]
pub struct Args {
    /// The order; `adjutant options` lists them
    #[arg(required_unless_present_any = ["file", "plan"], conflicts_with_all = ["file", "plan"])]
    order: Vec<String>,
    /// Read orders from a file, one a line, or from the export of a branch; if one is refused, none is kept
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Give the plan that a teammate has mailed; name the address if several have
    #[arg(long, value_name = "FROM", conflicts_with = "file")]
    plan: Option<Option<String>>,
    /// Override a refusal that rests on a stand-in alone; your opponent is shown that you did
    #[arg(long)]
    force: bool,
    /// Check the order and say how a roll is read, without giving it
    #[arg(long, conflicts_with_all = ["file", "plan"])]
    dry_run: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let (script, strictness) = (
        args.file.as_deref().map(Input::read).transpose()?,
        Strictness::overriding(args.force),
    );
    if !args.order.is_empty() {
        let order = args.order.join(" ");
        return match args.dry_run {
            true => try_order(app, printer, order, strictness),
            false => give_order(app, printer, order, strictness),
        };
    }
    let progress = match script {
        Some(script) if !plan::is_export(&script) => give_script(app, printer, script, strictness),
        export => {
            let mut session = app.open()?;
            let plan = match export {
                Some(export) => Plan::in_export(&session, &export)?,
                None => plan::waiting(&session, args.plan.flatten().as_deref())?,
            };
            plan::give(&mut session, &plan, strictness)
        }
    };
    printer.print(&progress?);
    Ok(())
}

fn try_order(app: &App, printer: Printer, mut order: String, strictness: Strictness) -> Result<()> {
    let session = app.open()?;
    attachment::load_attachment(&session, &mut order)?;
    let reading = play::reading(&session, &order, strictness)?;
    let mut done = Done::new("This order can be given. Nothing has changed.");
    done.notices
        .extend(reading.map(|reading| format!("read as {reading}")));
    printer.print(&done);
    Ok(())
}

/// One order, from the command line or from the prompt of `play`.
pub(super) fn give_order(
    app: &App,
    printer: Printer,
    mut order: String,
    strictness: Strictness,
) -> Result<()> {
    confirm_roll(app, &order, strictness)?;
    let mut session = app.open()?;
    attachment::load_attachment(&session, &mut order)?;
    printer.print(&play::give_one(&mut session, order, strictness)?);
    Ok(())
}

/// Where no `undo` could follow a roll, shows a player at the keyboard how it was read, and asks.
fn confirm_roll(app: &App, order: &str, strictness: Strictness) -> Result<()> {
    if !io::stdin().is_terminal() || !first_word(order).0.eq_ignore_ascii_case("roll") {
        return Ok(());
    }
    let session = app.open()?;
    let is_final = play::fixes_dice_at_once(&session);
    let reading = play::reading(&session, order, strictness);
    // The home stays closed while the player thinks.
    drop(session);
    match reading {
        Ok(Some(reading)) if is_final && !super::agrees(&format!("Read as {reading}. Roll?")) => {
            Err(CliError::refused("nothing was rolled")
                .hint("give the order again, as you mean it"))
        }
        _ => Ok(()),
    }
}

fn give_script(
    app: &App,
    printer: Printer,
    script: Input,
    strictness: Strictness,
) -> Result<Progress> {
    let text = script.text();
    let Input { label, bytes } = script;
    drop(bytes);
    let place = |number| format!("{label}, line {number}");
    check_script(&text).map_err(|error| CliError::from(error.refusal).within(place(error.line)))?;
    let count = script_lines(&text).count();
    if count == 0 {
        let empty = CliError::refused(format!("{label} has no orders"));
        return Err(empty.hint("write one order a line, and save the file"));
    }
    let mut session = app.open()?;
    // Before any order is given: a witness's dice cannot be taken back for a missing file.
    let mut attached = BTreeMap::new();
    for (number, line) in script_lines(&text) {
        let mut order = line.to_string();
        attachment::load_attachment(&session, &mut order)
            .map_err(|error| error.within(place(number)))?;
        attached.extend((order != line).then_some((number, order)));
    }
    let orders = script_lines(&text)
        .map(|(number, line)| (number, attached.remove(&number).map_or(line, Cow::Owned)));
    // The story takes ten times the memory of the events, but a program is owed all of it.
    let told = if printer.json { count } else { play::MOST_TOLD };
    play::give_each(
        &mut session,
        orders,
        count,
        count.saturating_sub(told),
        |number| Some(place(number)),
        strictness,
    )
}

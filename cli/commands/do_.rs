//! `adjutant do`.

use std::path::PathBuf;

use adjutant_core::game::notation::{check_script, script_lines};
use adjutant_core::play::Strictness;

use crate::app::App;
use crate::app::attachment;
use crate::app::files::Input;
use crate::app::play;
use crate::app::play::Typed;
use crate::error::{CliError, Result};
use crate::render::Printer;

/// Give an order, or a file of them
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant do \"fire Munch at 3018\"")]
pub struct Args {
    /// The order; `adjutant options` lists them
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    order: Vec<String>,
    /// Read orders from a file, one a line; if one is refused, none is kept
    #[arg(short, long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// Override a refusal that rests on a stand-in alone; your opponent is shown that you did
    #[arg(long)]
    force: bool,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut orders: Vec<Typed> = match &args.file {
        Some(path) => {
            let script = Input::read(path)?;
            let text = script.text();
            let place = |number| format!("{}, line {number}", script.label);
            check_script(&text)
                .map_err(|error| CliError::from(error.refusal).within(place(error.line)))?;
            if script_lines(&text).next().is_none() {
                let empty = CliError::refused(format!("{} has no orders", script.label));
                return Err(empty.hint("write one order a line, and save the file"));
            }
            let typed = script_lines(&text).map(|(number, line)| Typed {
                place: Some(place(number)),
                text: line.into(),
            });
            typed.collect()
        }
        None => vec![Typed {
            place: None,
            text: args.order.join(" "),
        }],
    };
    let mut session = app.open()?;
    for order in &mut orders {
        attachment::load_attachment(&session, &mut order.text)?;
    }
    printer.print(&play::give(
        &mut session,
        &orders,
        Strictness::overriding(args.force),
    )?);
    Ok(())
}

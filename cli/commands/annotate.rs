//! `adjutant annotate`.

use adjutant_core::game::notation::Annotation;

use crate::app::App;
use crate::app::annotate::{self, Annotations};
use crate::error::Result;
use crate::render::{Done, Printer};

/// Write a remark beside an event, for your eyes and your reports. With nothing more, list them
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant annotate 5 \"A lucky shot\" --arrow Munch 3018")]
pub struct Args {
    /// The event: its number, a turn, `BRANCH` for that line's last, or `BRANCH@REF`
    #[arg(value_name = "REF")]
    at: Option<String>,
    /// Your words
    text: Vec<String>,
    /// Begin a chapter there
    #[arg(long, value_name = "TITLE", requires = "at")]
    chapter: Option<String>,
    /// Draw an arrow between two places or pieces. May be repeated
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], requires = "at")]
    arrow: Vec<String>,
    /// Ring a place or a piece. May be repeated
    #[arg(long, value_name = "PLACE", requires = "at")]
    mark: Vec<String>,
    /// Remove the annotation with this number or, with a REF, put the new one in its place
    #[arg(long, value_name = "NUMBER")]
    remove: Option<usize>,
}

pub fn run(app: &App, printer: Printer, args: Args) -> Result<()> {
    let mut session = app.open()?;
    match (args.at, args.remove) {
        (Some(at), replaces) => {
            let mut wanted = Annotation::default();
            (wanted.text, wanted.chapter) = (args.text.join(" "), args.chapter);
            (wanted.arrows, wanted.places) = (args.arrow.as_chunks().0.into(), args.mark);
            printer.print(&annotate::annotate(&mut session, &at, wanted, replaces)?);
        }
        (None, Some(number)) => {
            annotate::remove(&mut session, number)?;
            printer.print(&Done::new(format!("Annotation {number} is removed.")));
        }
        (None, None) => printer.print(&Annotations {
            annotations: annotate::list(&session)?,
        }),
    }
    Ok(())
}

//! `adjutant demo`.

use std::path::Path;

use adjutant_core::foresight::Automaton;
use adjutant_core::game::narrative::Entry;
use adjutant_core::play::{Bot, Strictness};
use adjutant_store::Name;

use crate::app::branch;
use crate::app::branch::WhatIf;
use crate::app::diff;
use crate::app::export::{self, Exporting, Format};
use crate::app::files::Input;
use crate::app::look::LogLine;
use crate::app::play;
use crate::app::receive::{self, Receiving};
use crate::app::send;
use crate::app::standing;
use crate::app::standing::StandingChange;
use crate::app::start::{self, NewGame};
use crate::app::status::Next;
use crate::app::{App, audit, import, look, verify};
use crate::error::{CliError, Result};
use crate::render::{Done, Log, Printer};

const REPLAY: &str = "shiloh-example";
const SCENARIO: &str = "shiloh-16.2";

/// See it all in a few seconds: a replay, a what-if, a game by mail and an audit. Your games are not touched
#[derive(clap::Args)]
#[command(after_help = "Example: adjutant demo")]
pub struct Args {}

pub fn run(_: &App, printer: Printer, _: Args) -> Result<()> {
    let scratch = tempfile::tempdir()
        .map_err(|cause| CliError::refused(format!("cannot make a scratch folder: {cause}")))?;
    let home = |name: &str| App {
        dir: scratch.path().join(name),
        game: None,
        solitaire: None,
    };
    let demo = Demo { printer };
    let first_order = demo.replay(&home("reader"))?;
    demo.what_if(&home("reader"), first_order)?;
    let record = demo.game_by_mail(&home("alice"), &home("bob"))?;
    demo.audit(&home("stranger"), record)?;
    demo.say(&[
        "",
        "To play: `adjutant scenarios`, then `adjutant new shiloh-16.2 --as NAME --side union`.",
        "To follow a real battle, and ask what if Johnston had lived: `adjutant serve`, and on its first page",
        "\"Shiloh, 6 April 1862: the first day\". In the terminal it is `adjutant import shiloh-16.7-history`.",
    ]);
    Ok(())
}

struct Demo {
    printer: Printer,
}

fn deliver(from: &App, to: &App, player: &str) -> Result<String> {
    let mut session = from.open_main()?;
    let outgoing = send::prepare(&mut session, send::Extent::Move)?;
    send::sent(&mut session, &outgoing);
    let text = outgoing.text;
    let input = Input {
        label: "the move".into(),
        bytes: text.clone().into_bytes(),
    };
    let how = Receiving {
        player: Some(player.into()),
        ..Receiving::moves(&|_, _| false)
    };
    receive::receive(to, &[input], &how)?
        .failure
        .map_or(Ok(text), Err)
}

impl Demo {
    fn say(&self, lines: &[&str]) {
        lines
            .iter()
            .for_each(|line| self.printer.print(&Done::new(*line)));
    }

    /// Returns the number of the example's first shot.
    fn replay(&self, app: &App) -> Result<usize> {
        self.say(&[
            "1. A REPLAY",
            "Shiloh's Example of Play holds only orders, dice and chits. The rules work out the rest.",
            "",
            &format!("$ adjutant import {REPLAY}"),
            "$ adjutant log   (its first two shots)",
        ]);
        import::import(app, &[import::read(Path::new(REPLAY))?], None, &|_, _| {
            false
        })?;
        let mut lines = look::log(app, &[], None, false)?;
        let is_shot = |line: &LogLine| matches!(line, LogLine::Event { entry, .. } if entry.text.starts_with("fire "));
        let shots: Vec<usize> = (0..lines.len()).filter(|at| is_shot(&lines[*at])).collect();
        lines.truncate(shots[2]);
        for line in &mut lines {
            if let LogLine::Event { annotations, .. } = line {
                annotations.clear();
            }
        }
        self.printer.print(&Log { lines, all: false });
        self.say(&["", "$ adjutant show"]);
        self.printer.print(&look::show(&app.open()?, None)?);
        Ok(shots[0])
    }

    fn what_if(&self, app: &App, shot: usize) -> Result<()> {
        self.say(&[
            "",
            "2. A WHAT-IF",
            "What if Munch's battery had rolled 11?",
            "",
            &format!("$ adjutant branch low-roll --at {shot}"),
            "$ adjutant do \"rolled 1 1\"",
        ]);
        let mut session = app.open()?;
        branch::create_branch(
            &mut session,
            &Name::fit("low-roll"),
            WhatIf {
                at: Some(shot.to_string()),
                ..WhatIf::default()
            },
        )?;
        self.printer.print(&play::give(
            &mut session,
            &["rolled 1 1".into()],
            Strictness::Full,
        )?);
        let is_next_shot = |entry: &Entry| entry.text.starts_with("fire ");
        let next_shot = branch::point(&session, "main")?
            .whole
            .entries(shot + 1)
            .find(is_next_shot)
            .map_or(shot, |entry| entry.n);
        let after_shot = format!("main@{}", next_shot - 1);
        self.say(&["", &format!("$ adjutant diff {after_shot} low-roll")]);
        self.printer
            .print(&diff::diff(&session, [&after_shot, "low-roll"])?);
        Ok(())
    }

    /// Returns the exported game.
    fn game_by_mail(&self, alice: &App, bob: &App) -> Result<Input> {
        self.say(&[
            "",
            "3. A GAME BY MAIL",
            "Alice and Bob each have a home of their own, and bots give their orders. Each roll needs both machines.",
            "",
            &format!("alice$ adjutant new {SCENARIO} --as Alice --side union"),
            "alice$ adjutant send -o invitation.adj",
            "bob$ adjutant receive invitation.adj --as Bob",
            "(then `standing default`, and `auto`, `send` and `receive` in turn)",
        ]);
        let player = Some(("Alice".into(), "union".into()));
        start::new_game(
            alice,
            NewGame {
                scenario: SCENARIO.into(),
                player,
                ..NewGame::default()
            },
        )?;
        let mut files = vec![deliver(alice, bob, "Bob")?];
        for app in [alice, bob] {
            standing::change_standing(&mut app.open()?, &StandingChange::Default)?;
        }
        let (mut mover, mut other) = (bob, alice);
        while play::auto(
            &mut mover.open()?,
            Automaton::Plain(Bot::Objectives),
            1,
            usize::MAX,
        )?
        .status
        .next
            == Next::Send
        {
            files.push(deliver(mover, other, "")?);
            (mover, other) = (other, mover);
        }
        let with_a_roll = files
            .iter()
            .filter(|text| text.contains("  rolled "))
            .min_by_key(|text| text.len());
        self.say(&[
            "",
            &format!("The game took {} files. One of them:", files.len()),
            "",
        ]);
        self.say(&with_a_roll.unwrap_or(&files[1]).lines().collect::<Vec<_>>());
        let exported = export::export(
            alice,
            &Exporting {
                format: Format::Adj,
                ..Exporting::default()
            },
        )?;
        Ok(Input {
            label: "game.adj".into(),
            bytes: crate::web::export::file(exported, None)?.bytes,
        })
    }

    fn audit(&self, app: &App, record: Input) -> Result<()> {
        self.say(&[
            "",
            "4. AN AUDIT",
            "A stranger, with no home and no key, checks the exported game.",
            "",
            "$ adjutant verify game.adj",
        ]);
        let files = [record];
        for verdict in verify::verify_files(app, &files)? {
            self.printer.print(&verdict);
        }
        let game = audit::game(app, &files)?;
        if let Some(roll) = audit::all(&game)?
            .rolls
            .iter()
            .find(|roll| roll.faces.iter().flatten().count() > 1)
        {
            self.say(&["", &format!("$ adjutant audit {} --file game.adj", roll.n)]);
            self.printer.print(&audit::one(&game, &roll.n.to_string())?);
        }
        Ok(())
    }
}

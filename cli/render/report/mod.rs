//! An after-action report in words and maps, which `markup` then spells as Markdown or as a page.

mod markup;

use adjutant_core::game::narrative::Entry;

use super::svg::{self, Detail, Pictures, Stage};
use crate::app::report::{Loss, Report, Section};
use crate::wording::{capital, counted};

pub use markup::{markdown, page};

/// A side's losses in one section are named up to this number.
const MOST_LOSSES: usize = 60;

/// All its strings are plain text.
pub enum Block {
    Heading(usize, String),
    Paragraph(String),
    /// Set smaller: where and when.
    Aside(String),
    /// A player's own words, with their line breaks.
    Words(String),
    List(Vec<String>),
    Table(Vec<String>, Vec<Vec<String>>),
    Map(String, Detail),
}

/// A report's blocks, and what all its maps share.
pub struct Document {
    title: String,
    blocks: Vec<Block>,
    terrain: String,
}

fn event(entry: &Entry) -> String {
    let side = entry.side.as_deref().map(|it| format!(", {}", capital(it)));
    let cancelled = entry.taken_back_by.map_or("", |_| " (taken back)");
    format!(
        "Event {}{}: {}{cancelled}",
        entry.n,
        side.unwrap_or_default(),
        entry.text
    )
}

fn loss(Loss { piece, before }: Loss<'_>) -> String {
    let name = piece.name.as_ref().unwrap_or(&piece.id);
    let mut why = piece.marks.iter().filter(|it| !before.marks.contains(it));
    match piece.at {
        None => format!(
            "{name} ({})",
            why.next().map_or("off the map", String::as_str)
        ),
        Some(_) => format!("{name} ({} to {})", before.values, piece.values),
    }
}

fn losses(report: &Report, section: &Section) -> Vec<String> {
    let sides = report.sides.iter().map(Some).chain([None]);
    let lines = sides.filter_map(|side| {
        let mut all: Vec<_> = section
            .losses()
            .filter(|it| it.piece.side.as_ref() == side)
            .collect();
        all.sort_by_key(|it| it.piece.at.is_some());
        let more = all.len().saturating_sub(MOST_LOSSES);
        let mut named: Vec<String> = all.into_iter().take(MOST_LOSSES).map(loss).collect();
        named.extend((more > 0).then(|| format!("and {more} more")));
        let whose = side.map_or("Losses".into(), |side| format!("{} losses", capital(side)));
        (!named.is_empty()).then(|| format!("{whose}: {}.", named.join("; ")))
    });
    lines.collect()
}

fn dice(section: &Section) -> Vec<String> {
    let sides = section.dice.iter().map(|(side, rolled)| {
        let rolls = counted(rolled.rolls, "roll");
        let mean = rolled.pips as f64 / rolled.dice as f64;
        format!("{} {rolls}, {mean:.1} a die", capital(side))
    });
    let all =
        (!section.dice.is_empty()).then(|| format!("Dice: {}.", Vec::from_iter(sides).join("; ")));
    let decisive = section
        .decisive
        .iter()
        .map(|roll| format!("One of the rolls that mattered most. {}.", event(roll)));
    all.into_iter().chain(decisive).collect()
}

fn opening(report: &Report) -> Vec<Block> {
    let facts = &report.facts;
    let players = facts
        .players
        .iter()
        .map(|it| format!("{} ({})", it.name, it.side));
    let mut lines = Vec::from_iter(
        (!facts.players.is_empty()).then(|| Vec::from_iter(players).join(" against ") + "."),
    );
    lines.extend(
        report
            .is_what_if
            .then(|| "This is a what-if, and not the real game.".into()),
    );
    lines.push(match &facts.result {
        Some(result) => format!("Result: {result}."),
        None => format!("It stands at {}.", facts.turn),
    });
    let mut blocks = vec![
        Block::Heading(1, facts.title.clone()),
        Block::Paragraph(lines.join(" ")),
    ];
    blocks.extend(
        report
            .preface
            .iter()
            .map(|it| Block::Words(it.text.clone())),
    );
    blocks
}

fn closing(report: &Report) -> Vec<Block> {
    let (mut blocks, audit) = (Vec::new(), &report.audit);
    if let Some(score) = report.end.reports.first() {
        blocks.push(Block::Heading(2, score.title.clone()));
        blocks.push(Block::Table(score.columns.clone(), score.rows.clone()));
    }
    let others = audit
        .other_dice
        .iter()
        .map(|(die, tallies)| (die.as_str(), tallies));
    let kinds = [("d6", &audit.dice)].into_iter().chain(others);
    let tallies = kinds.flat_map(|(die, tallies)| {
        report
            .sides
            .iter()
            .filter_map(move |side| Some((side, die, tallies.get(side)?)))
    });
    let rows = tallies.filter_map(|(side, die, tally)| {
        Some(vec![
            capital(side),
            format!("{} {die}", tally.total),
            format!("{:.2}", tally.mean?),
            tally.verdict.clone(),
        ])
    });
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        blocks.push(Block::Heading(2, "The dice".into()));
        blocks.push(Block::Table(
            ["side", "dice", "mean", "finding"].map(String::from).into(),
            rows,
        ));
        let luck = audit.luck.iter().filter(|luck| !luck.rolls.is_empty()).filter_map(|luck| {
            let (side, points) = luck.sides.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
            let usual = 2.0 * luck.deviation;
            Some(format!("The dice gave {side} {points:.1} points more than the average. Fair dice usually stay within {usual:.1} either way."))
        });
        let modes = audit.modes.iter().map(|it| {
            format!(
                "{} dice. What they prove: {}.",
                capital(&it.mode),
                it.proves
            )
        });
        let what_if = report
            .is_what_if
            .then(|| "These figures leave out the what-if's own dice.".into());
        blocks.push(Block::List(luck.chain(modes).chain(what_if).collect()));
    }
    let key = "Each map shows the end of its section. Thin lines lead from where pieces stood at its start.";
    let head = format!(
        "This report proves nothing: the proof is the signed record, which ends at {}.",
        report.facts.head
    );
    blocks.push(Block::Aside([key, &report.board.credit, &head].join(" ")));
    blocks
}

impl Document {
    pub fn of(report: &Report, pictures: Option<&Pictures>) -> Document {
        let stage = || Stage::new(&report.board, &report.sides, pictures);
        let mut blocks = opening(report);
        for section in &report.sections {
            blocks.push(Block::Heading(2, section.title.clone()));
            let events = Some(&section.events).filter(|events| !events.is_empty());
            let events = events.map(|it| format!("Events {} to {}", it.start, it.end - 1));
            blocks.push(Block::Aside(
                Vec::from_iter(section.when.clone().into_iter().chain(events)).join(" · "),
            ));
            let drawn: Vec<_> = section.annotations.iter().map(|(_, it)| it).collect();
            let map = section
                .views
                .as_ref()
                .map(|views| svg::detail(stage(), views, &drawn));
            blocks.extend(map.map(|map| Block::Map(section.title.clone(), map)));
            for (entry, annotation) in section
                .annotations
                .iter()
                .filter(|(_, it)| !it.text.is_empty())
            {
                blocks.extend(
                    annotation
                        .chapter
                        .is_none()
                        .then(|| Block::Aside(event(entry))),
                );
                blocks.push(Block::Words(annotation.text.clone()));
            }
            blocks.push(Block::List(
                [losses(report, section), dice(section)].concat(),
            ));
        }
        blocks.extend(closing(report));
        let mut terrain = stage().terrain();
        terrain.extend(pictures.map(Pictures::definitions));
        Document {
            title: report.facts.title.clone(),
            blocks,
            terrain,
        }
    }
}

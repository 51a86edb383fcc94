//! Each parser as a function of arbitrary bytes, with sound inputs to start from.
//!
//! A target panics if its parser does, or if something that it accepts does not read back the same.

use std::borrow::Cow;
use std::io::Write;
use std::sync::LazyLock;

use adjutant_core::foresight::Automaton;
use adjutant_core::game::notation::{Annotation, Branched};
use adjutant_core::game::{Game, Opponent, Reader};
use adjutant_core::play::{Bot, Edit, Eyes, Notes, Pending, Refusal, Sandbox, Seals, Strictness};
use adjutant_core::record::{DiceMode, Event, FORMAT, Letter, MoveFile, Trust, Wire, armor};
use adjutant_core::registry::Registry;
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{PerSeat, Seat, Stream, registry};

use super::games::{self, BY_MAIL, SCENARIOS, WITH_CARDS};
use super::mail;

type Run = Box<dyn Fn(&[u8]) + Send + Sync>;

pub struct Target {
    pub seeds: Vec<Vec<u8>>,
    pub run: Run,
}

/// Parsers that every rule set shares. Each rule set adds `scenario-NAME` and `orders-NAME`.
type Shared = (&'static str, fn() -> Target);
const SHARED: [Shared; 9] = [
    ("mail", mail),
    ("armor", armor),
    ("move-file", move_file),
    ("events", || events(&BY_MAIL)),
    ("cards", || events(&WITH_CARDS)),
    ("remarks", remarks),
    ("notation", notation),
    ("ref", reference),
    ("sheet", sheet),
];

pub fn names() -> Vec<String> {
    let own = SCENARIOS.iter().flat_map(|scenario| {
        ["scenario", "orders"].map(|kind| format!("{kind}-{}", scenario.header.rules))
    });
    SHARED
        .iter()
        .map(|(name, _)| name.to_string())
        .chain(own)
        .collect()
}

pub fn named(name: &str) -> Option<Target> {
    if let Some((_, target)) = SHARED.iter().find(|(known, _)| *known == name) {
        return Some(target());
    }
    let (kind, rules) = name.split_once('-')?;
    let scenario = SCENARIOS
        .iter()
        .find(|scenario| scenario.header.rules == rules)?;
    match kind {
        "scenario" => Some(loader(scenario)),
        "orders" => Some(orders(scenario)),
        _ => None,
    }
}

fn target<S: Into<Vec<u8>>>(
    seeds: impl IntoIterator<Item = S>,
    run: impl Fn(&[u8]) + Send + Sync + 'static,
) -> Target {
    Target {
        seeds: seeds.into_iter().map(Into::into).collect(),
        run: Box::new(run),
    }
}

fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

static ARMORED: LazyLock<String> =
    LazyLock::new(|| BY_MAIL.armored(&BY_MAIL.move_file(Seat::First, false)));

fn mail() -> Target {
    let words = "Your move, Zoë";
    let to = "ben@example.org".parse::<mail::Address>().ok();
    let draft = mail::Draft {
        to: to.as_ref(),
        subject: words,
        time: 0,
        file_name: "turn.adj",
        move_file: words,
    }
    .to_bytes();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("turn.adj", zip::write::SimpleFileOptions::default())
        .unwrap();
    zip.write_all(words.as_bytes()).unwrap();
    let mut outlook =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, std::io::Cursor::new(Vec::new()))
            .unwrap();
    outlook
        .create_stream("__substg1.0_1000001F")
        .unwrap()
        .write_all(b"Y\0o\0u\0")
        .unwrap();
    let seeds = [
        [b"From ann Mon Apr  7 06:00:00 2025\n", &draft[..]].concat().repeat(2),
        [b"Content-Type: message/rfc822\n\n", &draft[..]].concat(),
        draft,
        zip.finish().unwrap().into_inner(),
        outlook.into_inner().into_inner(),
        b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p a=3D\"b\">x&nbsp;&#43;=\n<!-- y --></p>".into(),
        b"{\\rtf1\\ansi\\f0\\fs24 Zo\\'eb\\par\n\\u8212-\\\n}".into(),
        b"\xFF\xFEa\0b\0".into(),
    ];
    target(seeds, |bytes| {
        mail::push_unescaped(&mut String::new(), &mail::decode(bytes));
        let _ = mail::texts(bytes);
        let _ = (mail::Envelope::of(bytes), mail::Envelope::words(bytes));
        posted_words_stay_words(&text(bytes));
    })
}

/// Whatever a name, a subject or a text says, a mail of ours is from and to whom we meant.
fn posted_words_stay_words(words: &str) {
    let (file_name, file, to) = ("turn.adj", words, ["ben@example.org".to_owned()]);
    let contents = [
        mail::Content::Invitation { file_name, file },
        mail::Content::Move { file_name, file },
        mail::Content::Report { file_name, file },
        mail::Content::Plan { after: "cd" },
    ];
    let posting = mail::Posting {
        from: (words, "ann@example.org"),
        to: &to,
        subject: words,
        time: 0,
        game: "ab",
        repeat: 0,
        words,
        content: contents.into_iter().nth(words.len() % 4).unwrap(),
    };
    let envelope = mail::Envelope::of(&posting.to_bytes());
    assert!(
        envelope.is_from("ann@example.org") && envelope.to == to,
        "{envelope:?}"
    );
    assert!(![mail::Kind::Bounce, mail::Kind::AutoReply].contains(&envelope.kind));
}

fn armor() -> Target {
    target(
        [ARMORED.clone(), ARMORED.replace('\n', "\n> ").repeat(2)],
        |bytes| {
            for file in armor::find(&text(bytes))
                .into_iter()
                .filter_map(|block| block.file.ok())
            {
                assert_eq!(armor::find(&armor::wrap("", &file))[0].file, Ok(file));
            }
        },
    )
}

/// The input is the body, so that a wrong checksum does not end every run at the door.
fn move_file() -> Target {
    let body = |file: MoveFile| {
        let bytes = file.to_bytes();
        bytes[5..bytes.len() - 16].to_vec()
    };
    let files = [BY_MAIL.export(), BY_MAIL.move_file(Seat::First, false)];
    target(files.map(body), |body| {
        let _ = MoveFile::from_bytes(body);
        let mut bytes = [&[FORMAT][..], &(body.len() as u32).to_le_bytes(), body].concat();
        bytes.extend(&blake3::hash(&bytes).as_bytes()[..16]);
        if let Ok(file) = MoveFile::from_bytes(&bytes) {
            for here in [None, Some(&*BY_MAIL)] {
                let _ = Game::merge(here, &file, Some(""), Reader::new(None));
            }
            assert_eq!(MoveFile::from_bytes(&file.to_bytes()), Ok(file));
        }
    })
}

/// The input is a place in a real game, then events behind two-byte lengths. Signatures are taken
/// on trust: an opponent can sign anything.
fn events(game: &'static Game) -> Target {
    let real = game.record().events();
    let framed = |bytes: Vec<u8>| [&(bytes.len() as u16).to_le_bytes()[..], &bytes].concat();
    let from = |at: usize| {
        let letters = game.letters().iter().map(Wire::to_bytes);
        let rest = real[at..].iter().take(4).map(Wire::to_bytes).chain(letters);
        [at as u8]
            .into_iter()
            .chain(rest.flat_map(framed))
            .collect::<Vec<u8>>()
    };
    target((0..real.len()).map(from), move |bytes| {
        let Some((at, mut rest)) = bytes.split_first() else {
            return;
        };
        let mut events = real[..usize::from(*at).min(real.len())].to_vec();
        while let Some((len, after)) = rest.split_first_chunk() {
            let bytes;
            (bytes, rest) = after.split_at(after.len().min(u16::from_le_bytes(*len).into()));
            if let Ok(letter) = Letter::from_bytes(bytes) {
                let _ = game.record().check_letter(&letter);
            }
            if let Ok(event) = Event::from_bytes(bytes) {
                assert_eq!(event.to_bytes(), bytes);
                events.push(event);
            }
        }
        if let Ok(game) = Game::replay(events, Reader::new(None).narrating(0), Trust::Signatures) {
            look_at(&game);
        }
    })
}

fn look_at(game: &Game) {
    game.entries(0).for_each(drop);
    game.position().view(game.known());
    game.armored(&game.export());
}

fn notation() -> Target {
    let written =
        [Some(&games::blank().source), None].map(|built_in| BY_MAIL.to_notation(built_in).unwrap());
    let typed = "Scenario blank\nrevision 1\ncreator confederate\ndice table\nplace A 1\nroll d6 x\nrolled 3\ntake-back 1\nruling remove A\ncorrect a.csv | b | c | d\nagreed draw\n";
    target(written.into_iter().chain([typed.into()]), |bytes| {
        let find = |id: &str| match id {
            "blank" => Ok(games::blank().source.clone()),
            _ => Err(Refusal::new("no such scenario")),
        };
        let text = text(bytes);
        match Game::from_notation(&text, find, [1; 32], Reader::new(None).narrating(0)) {
            Ok(game) => look_at(&game),
            Err(error) => assert!((1..=text.split(['\r', '\n']).count()).contains(&error.line)),
        }
    })
}

/// The input is the words of an annotation, which a text must give back as they were.
fn remarks() -> Target {
    let read = |text: &str| {
        let editions = |_: &str| Ok(vec![games::blank().source.clone()]);
        let reader = Reader::new(None).narrating(0);
        Branched::from_notation(Registry::BUILT_IN, text, editions, [1; 32], reader).unwrap()
    };
    let game = read("scenario blank\ndice table\nplace A 1\nend draw\n").game;
    let seeds = [
        "Well played",
        "## a\n   b\n\n[mark 1]\n==== Turn 1 ====\n\\ #2\nResult: c",
    ];
    target(seeds, move |bytes| {
        let words = text(bytes);
        let lines = words.split(['\n', '\r']);
        let is_blank = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(c);
        let lines = Vec::from_iter(lines.map(|line| line.trim_end_matches(is_blank)));
        let mut annotation = Annotation::default();
        (annotation.event, annotation.text) =
            (bytes.len() % 3, lines.join("\n").trim_matches('\n').into());
        let annotations = Vec::from_iter((!annotation.is_empty()).then_some(annotation));
        let written = game
            .to_annotated_notation(Some(&games::blank().source), &annotations)
            .unwrap();
        let found = read(&written).annotations.into_iter().map(|(_, it)| it);
        assert_eq!(Vec::from_iter(found), annotations);
    })
}

fn reference() -> Target {
    let scenario = SCENARIOS.last().unwrap();
    let mut game = Game::create(
        scenario,
        Opponent::Nobody,
        DiceMode::Trust,
        [1; 32],
        Reader::new(None),
    )
    .unwrap();
    let mut stream = Stream::what_if(1, 0);
    for _ in 0..100 {
        game.advance(&mut stream, &mut None).unwrap();
        let _ = game.give_by_bot(Automaton::Plain(Bot::Random), &mut stream);
    }
    let labels = game.turns().iter().map(|(_, label)| label.clone());
    let seeds: Vec<String> = labels
        .chain(["#12".into(), game.record().head().short()])
        .collect();
    target(seeds, move |bytes| {
        if let Ok(event) = game.find(&text(bytes)) {
            assert!(event < game.record().len());
        }
    })
}

fn sheet() -> Target {
    let seeds = [
        "name,count\nMunch,4\n",
        "sep=;\nUnits\n\n Name ;Count\r\n\"a;\"\"b\";1.0\n;\n",
        "name\tcount\n# note\nx\tyes\n",
    ];
    target(seeds, |bytes| {
        let source = Source::new([("a.csv".to_owned(), text(bytes).into_owned())]).unwrap();
        for row in source
            .sheet("a.csv", &["name"])
            .iter()
            .flat_map(|sheet| sheet.rows())
        {
            let _ = (row.required("name"), row.yes("count"), row.origin("count"));
            assert!(
                row.number("count", 1..=9u8)
                    .ok()
                    .is_none_or(|n| (1..=9).contains(&n))
            );
        }
    })
}

/// The input names a file and a line of a real scenario, and gives what replaces that line.
fn loader(scenario: &'static Scenario) -> Target {
    let files: Vec<(&str, Vec<&str>)> = scenario
        .source
        .files()
        .map(|(name, text)| (name, text.lines().collect()))
        .collect();
    let mut seeds = Vec::new();
    for (file, (_, lines)) in files.iter().enumerate() {
        let numbered = lines
            .iter()
            .enumerate()
            .take(256)
            .step_by(1 + lines.len().min(256) / 12);
        seeds
            .extend(numbered.map(|(at, line)| [&[file as u8, at as u8], line.as_bytes()].concat()));
    }
    target(seeds, move |bytes| {
        let [file, at, line @ ..] = bytes else { return };
        let (name, lines) = &files[usize::from(*file) % files.len()];
        let (line, mut lines) = (text(line), lines.clone());
        let at = usize::from(*at) % lines.len();
        lines[at] = &line;
        let mut source = scenario.source.clone();
        source.put(name, &lines.join("\n")).unwrap();
        if let Ok(position) = Scenario::new(source).and_then(|scenario| registry::start(&scenario))
        {
            let mut sandbox = Sandbox::new(position, Seals::default());
            sandbox.position.board();
            let _ = sandbox.play_out(
                PerSeat::from_fn(|_| Bot::Random),
                &mut Stream::what_if(1, 0),
                12,
            );
            sandbox.position.view(sandbox.seals.seen_by(Eyes::Both));
        }
    })
}

/// The input picks a decision from a real game, and gives orders or rulings from there, one a line.
fn orders(scenario: &Scenario) -> Target {
    let decisions = games::decisions(scenario);
    let mut seeds = Vec::new();
    for (at, sandbox) in decisions.iter().enumerate().take(256) {
        let known = sandbox.known(sandbox.position.pending().seat().unwrap());
        let menu = sandbox.position.menu(known);
        let choices = menu
            .choices
            .iter()
            .step_by(1 + menu.choices.len() / 6)
            .map(|choice| choice.order.clone());
        let forms = menu.forms.iter().map(|form| form.syntax.clone());
        let pieces = sandbox.position.view(known).pieces;
        let rulings = pieces.first().map(|piece| format!("remove {}", piece.id));
        seeds.extend(
            choices
                .chain(forms)
                .chain(rulings)
                .map(|line| [&[at as u8], line.as_bytes()].concat()),
        );
    }
    target(seeds, move |bytes| {
        let Some((at, lines)) = bytes.split_first() else {
            return;
        };
        let mut sandbox = decisions[usize::from(*at) % decisions.len()].clone();
        sandbox.notes = Notes::kept();
        let mut dice = Stream::what_if(1, bytes.len() as u64);
        for line in text(lines).lines().take(8) {
            let Pending::Decide(seat) = sandbox.position.pending() else {
                break;
            };
            if let Ok(draft) =
                sandbox
                    .position
                    .draft(line, sandbox.known(seat), Strictness::PrintedOnly)
            {
                assert_eq!(
                    sandbox.give(draft),
                    Ok(()),
                    "the record's spelling of `{line}` is refused"
                );
            } else if let Ok(edit) = line.parse::<Edit>() {
                let _ = sandbox.position.edit(&edit, &mut sandbox.notes);
            } else {
                // The opponent's program may put any text in the record.
                sandbox.position.envelopes(line);
                continue;
            }
            while sandbox.advance().is_ok() && sandbox.position.pending().is_chance() {
                sandbox.chance(&mut dice);
            }
            sandbox.position.view(sandbox.known(seat));
        }
    })
}

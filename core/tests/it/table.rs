//! A table on which to try rules: orders go in as text, dice and chits are chosen by the test.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use adjutant_core::play::{
    Eyes, Notes, Pending, Piece, Refusal, RuleSet, Sandbox, Seals, Strictness, View,
};
use adjutant_core::scenario::{Scenario, Source};
use adjutant_core::{Seat, registry};

/// Every file under a folder: its path from there, and its text.
pub fn read_tree(folder: &Path) -> Vec<(String, String)> {
    let mut tree = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            let inner = read_tree(&path).into_iter();
            tree.extend(inner.map(|(inner, text)| (format!("{name}/{inner}"), text)));
        } else {
            tree.push((name.into(), fs::read_to_string(&path).unwrap()));
        }
    }
    tree
}

pub static SCENARIOS: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let tree = read_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../scenarios"));
    let tree: Vec<(&str, &str)> = tree.iter().map(|(a, b)| (a.as_str(), b.as_str())).collect();
    let sources = Source::catalogue(&tree).unwrap().into_iter();
    sources
        .map(|source| Scenario::new(source).unwrap())
        .collect()
});

pub fn scenario(id: &str) -> Scenario {
    let found = SCENARIOS.iter().find(|scenario| scenario.header.id == id);
    found.expect("a built-in scenario").clone()
}

/// A scenario with the first such passage of one file replaced.
#[track_caller]
pub fn altered(id: &str, file: &str, from: &str, to: &str) -> Scenario {
    let mut scenario = scenario(id);
    let text = scenario.source.text(file).unwrap();
    has(text, from);
    let text = text.replacen(from, to, 1);
    scenario.source.put(file, &text).unwrap();
    scenario
}

#[track_caller]
pub fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no `{wanted}` in:\n{text}");
}

#[track_caller]
pub fn lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "`{unwanted}` in:\n{text}");
}

pub fn rules_of(scenario: &Scenario) -> &'static RuleSet {
    registry::find(&scenario.header.rules).expect("a registered rule set")
}

#[derive(Clone)]
pub struct Table {
    pub sandbox: Sandbox,
    /// No order is given unasked, so that a test can stop in any phase.
    pub by_hand: bool,
}

impl Table {
    pub fn new(scenario: &Scenario) -> Table {
        Table::under(rules_of(scenario), scenario)
    }

    pub fn under(rules: &RuleSet, scenario: &Scenario) -> Table {
        let mut sandbox = Sandbox::new((rules.start)(scenario).unwrap(), Seals::default());
        sandbox.notes = Notes::kept();
        sandbox.advance().unwrap();
        let by_hand = false;
        Table { sandbox, by_hand }
    }

    #[track_caller]
    fn then(&mut self, what: &str, done: Result<(), Refusal>) -> &mut Table {
        let advance = |()| {
            if self.by_hand {
                Ok(())
            } else {
                self.sandbox.advance()
            }
        };
        if let Err(refusal) = done.and_then(advance) {
            panic!("{what}: {refusal}; waiting for: {}", self.waiting_for());
        }
        self
    }

    #[track_caller]
    pub fn order(&mut self, text: &str) -> &mut Table {
        let done = self.sandbox.order(text, Strictness::Full);
        self.then(text, done)
    }

    #[track_caller]
    pub fn roll(&mut self, faces: &[u8]) -> &mut Table {
        let done = self.sandbox.roll(faces);
        self.then("roll", done)
    }

    #[track_caller]
    pub fn draw(&mut self, name: &str) -> &mut Table {
        let done = self.sandbox.draw(name);
        self.then(name, done)
    }

    /// Changes the position by a ruling, such as "move 52 TN to 2620".
    #[track_caller]
    pub fn edit(&mut self, ruling: &str) -> &mut Table {
        let Sandbox {
            position, notes, ..
        } = &mut self.sandbox;
        let done = position.edit(&ruling.parse().unwrap(), notes);
        self.then(ruling, done)
    }

    #[track_caller]
    pub fn refusal(&self, text: &str) -> Refusal {
        let given = self.sandbox.clone().order(text, Strictness::Full);
        given.expect_err("the order should be refused")
    }

    /// The prompt, the purpose of the pending chance, or the result.
    pub fn waiting_for(&self) -> String {
        let position = &self.sandbox.position;
        match position.pending() {
            Pending::Decide(seat) => position.menu(self.sandbox.known(seat)).prompt,
            Pending::Over(outcome) => outcome.text,
            _ => position.purpose(),
        }
    }

    pub fn decider(&self) -> Option<Seat> {
        self.sandbox.position.pending().seat()
    }

    pub fn view(&self, eyes: Eyes) -> View {
        self.sandbox.position.view(self.sandbox.seals.seen_by(eyes))
    }

    #[track_caller]
    pub fn piece(&self, id: &str) -> Piece {
        let mut pieces = self.view(Eyes::Both).pieces.into_iter();
        pieces
            .find(|piece| piece.id == id)
            .expect("a piece with this id")
    }

    /// The narrative since the last call, one note a line.
    pub fn story(&mut self) -> String {
        let notes = self.sandbox.notes.take().into_iter();
        notes.map(|note| note.text + "\n").collect()
    }
}

/// Questions and checks that fit any game.
impl Table {
    pub fn phase(&self) -> String {
        self.view(Eyes::Public).phase
    }

    /// Where a piece is, or nothing if it is off the board.
    #[track_caller]
    pub fn at(&self, id: &str) -> String {
        self.piece(id).at.unwrap_or_default()
    }

    #[track_caller]
    pub fn is(&self, id: &str, mark: &str) -> bool {
        self.piece(id).marks.iter().any(|known| known == mark)
    }

    /// What a cup, tray or hand holds.
    #[track_caller]
    pub fn pile(&self, eyes: Eyes, name: &str) -> Vec<String> {
        let mut cups = self.view(eyes).cups.into_iter();
        cups.find(|cup| cup.name == name).expect("such a cup").items
    }

    /// The rows of every report whose title has these words.
    pub fn rows(&self, eyes: Eyes, title: &str) -> Vec<Vec<String>> {
        let reports = self.view(eyes).reports.into_iter();
        let titled = reports.filter(|report| report.title.contains(title));
        titled.flat_map(|report| report.rows).collect()
    }

    #[track_caller]
    pub fn asks(&mut self, words: &str) -> &mut Table {
        has(&self.waiting_for(), words);
        self
    }

    /// The narrative since it was last read, which must have these passages in this order.
    #[track_caller]
    pub fn told(&mut self, passages: &[&str]) -> String {
        let story = self.story();
        let mut rest = story.as_str();
        for passage in passages {
            let Some((_, after)) = rest.split_once(passage) else {
                panic!("`{passage}` is missing, or out of order, in:\n{story}");
            };
            rest = after;
        }
        story
    }

    #[track_caller]
    pub fn tells(&mut self, passages: &[&str]) -> &mut Table {
        self.told(passages);
        self
    }

    #[track_caller]
    pub fn refuses(&mut self, order: &str, rule: &str) -> &mut Table {
        self.refuses_for(order, rule, "")
    }

    /// The order is refused under this rule, with these words in the reason.
    #[track_caller]
    pub fn refuses_for(&mut self, order: &str, rule: &str, words: &str) -> &mut Table {
        let refusal = self.refusal(order);
        assert_eq!(refusal.rule, Some(rule), "{order}: {refusal}");
        has(&refusal.reason, words);
        self
    }

    /// The order is legal, but is not given.
    #[track_caller]
    pub fn allows(&mut self, order: &str) -> &mut Table {
        self.clone().order(order);
        self
    }

    #[track_caller]
    pub fn waits_for(&self, start: &str) {
        assert!(
            self.waiting_for().starts_with(start),
            "waiting for: {}",
            self.waiting_for()
        );
    }
}

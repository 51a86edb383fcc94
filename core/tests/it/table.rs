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

pub fn rules_of(scenario: &Scenario) -> &'static RuleSet {
    registry::find(&scenario.header.rules).expect("a registered rule set")
}

#[derive(Clone)]
pub struct Table {
    pub sandbox: Sandbox,
}

impl Table {
    pub fn new(scenario: &Scenario) -> Table {
        Table::under(rules_of(scenario), scenario)
    }

    pub fn under(rules: &RuleSet, scenario: &Scenario) -> Table {
        let mut sandbox = Sandbox::new((rules.start)(scenario).unwrap(), Seals::default());
        sandbox.notes = Notes::kept();
        sandbox.advance().unwrap();
        Table { sandbox }
    }

    #[track_caller]
    fn then(&mut self, what: &str, done: Result<(), Refusal>) -> &mut Table {
        if let Err(refusal) = done.and_then(|()| self.sandbox.advance()) {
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

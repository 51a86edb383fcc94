//! A game's row in the database, and what each change does to the tables.

use crate::error::{Result, StoreError};
use crate::journal::Mark;
use crate::line::{BranchRow, Span};
use crate::tables::{Table, Tables, decode, incomplete, numbered};
use crate::{Change, GameId, LineId, Name};

/// Written by every commit. Its counts show when other rows have gone missing.
pub struct Game {
    pub id: GameId,
    pub name: Name,
    /// How much of the journal the tables reflect.
    pub mark: Mark,
    pub main: Span,
    pub branches: usize,
    letters: usize,
    /// A hash of the desk, if there is one.
    desk: Option<[u8; 8]>,
}

impl Game {
    fn decode(key: &[u8], bytes: &[u8]) -> Result<Self> {
        let (name, mark, main, branches, letters, desk): (&str, _, _, _, _, _) = decode(bytes)?;
        Ok(Self {
            id: *key.last_chunk().ok_or_else(|| incomplete("games"))?,
            name: name.parse().map_err(|_| incomplete("names"))?,
            mark,
            main,
            branches,
            letters,
            desk,
        })
    }
}

fn desk_hash(desk: &[u8]) -> [u8; 8] {
    let hash = blake3::hash(desk);
    std::array::from_fn(|n| hash.as_bytes()[n])
}

impl Tables {
    pub fn games(&self) -> Result<Vec<Game>> {
        let rows = self.scan(&Table::Game.all())?;
        rows.iter()
            .map(|(key, row)| Game::decode(key, row))
            .collect()
    }

    pub fn game(&self, id: GameId) -> Result<Option<Game>> {
        let key = Table::Game.of(id);
        self.get(&key)?
            .map(|row| Game::decode(&key, &row))
            .transpose()
    }

    pub fn existing_game(&self, id: GameId) -> Result<Game> {
        self.game(id)?
            .ok_or(StoreError::Invalid("there is no such game"))
    }

    pub fn letters(&self, game: &Game) -> Result<Vec<Vec<u8>>> {
        let letters = self.scan(&Table::Letter.of(game.id))?;
        if letters.len() != game.letters {
            return Err(incomplete("letters"));
        }
        Ok(letters.into_values().collect())
    }

    pub fn desk(&self, game: &Game) -> Result<Vec<u8>> {
        let desk = self.get(&Table::Desk.of(game.id))?;
        if desk.as_deref().map(desk_hash) != game.desk {
            return Err(incomplete("settings"));
        }
        Ok(desk.unwrap_or_default())
    }

    /// Applies the commit that ends at `mark`. After an error, the unsaved writes are of no use.
    pub fn apply(&mut self, id: GameId, changes: &[Change], mark: Mark) -> Result<()> {
        let (mut game, changes) = match (self.game(id)?, changes) {
            (Some(game), _) => (game, changes),
            (None, [Change::Create(name), rest @ ..]) => {
                let game = Game {
                    id,
                    name: name.clone(),
                    mark,
                    main: Span::default(),
                    branches: 0,
                    letters: 0,
                    desk: None,
                };
                (game, rest)
            }
            (None, _) => return Err(StoreError::Invalid("there is no such game")),
        };
        for change in changes {
            self.apply_one(&mut game, change)?;
        }
        let row = (
            game.name.as_str(),
            mark,
            game.main,
            game.branches,
            game.letters,
            game.desk,
        );
        self.put_encoded(Table::Game.of(id), row);
        Ok(())
    }

    fn apply_one(&mut self, game: &mut Game, change: &Change) -> Result<()> {
        match change {
            Change::Create(_) => return Err(StoreError::Invalid("this game is already here")),
            Change::Events {
                line,
                from,
                events,
                head,
            } => self.put_events(game, *line, *from, events, *head)?,
            Change::Letter(letter) => {
                self.put(
                    numbered(Table::Letter.of(game.id), game.letters),
                    letter.clone(),
                );
                game.letters += 1;
            }
            Change::Desk(desk) => {
                self.put(Table::Desk.of(game.id), desk.clone());
                game.desk = Some(desk_hash(desk));
            }
            Change::NewBranch {
                id,
                name,
                parent,
                base,
            } => self.add_branch(game, *id, name, *parent, *base)?,
            Change::RenameBranch(line, name) => {
                let mut row = self.existing_branch(game.id, *line)?;
                row.name = name.clone();
                self.put_branch(game.id, &row);
            }
            Change::NoteBranch(line, note) => {
                let mut row = self.existing_branch(game.id, *line)?;
                row.note = note.clone();
                self.put_branch(game.id, &row);
            }
            Change::DeleteBranch(line) => {
                let mut span = self.existing_branch(game.id, *line)?.span;
                self.hand_down(game, *line, span.base, LineId(span.parent))?;
                self.splice::<&[u8]>(game.id, *line, &mut span, 0, &[])?;
                self.remove(Table::Branch.line(game.id, *line));
                game.branches -= 1;
            }
        }
        Ok(())
    }

    fn put_events(
        &mut self,
        game: &mut Game,
        line: LineId,
        from: usize,
        events: &[Vec<u8>],
        head: [u8; 32],
    ) -> Result<()> {
        let mut span = self.span(game, line)?;
        if from > span.len {
            return Err(StoreError::Invalid("events cannot start past a line's end"));
        }
        if from < span.len {
            self.hand_down(game, line, from, line)?;
        }
        self.splice(game.id, line, &mut span, from, events)?;
        span.head = head;
        if line == LineId::MAIN {
            game.main = span;
        } else {
            let row = self.existing_branch(game.id, line)?;
            self.put_branch(game.id, &BranchRow { span, ..row });
        }
        Ok(())
    }

    fn add_branch(
        &mut self,
        game: &mut Game,
        id: LineId,
        name: &Name,
        parent: LineId,
        base: usize,
    ) -> Result<()> {
        if id == LineId::MAIN || self.branch(game.id, id)?.is_some() {
            return Err(StoreError::Invalid("this line is already here"));
        }
        let Span { len, head, .. } = self.span(game, parent)?;
        if base > len {
            return Err(StoreError::Invalid(
                "a branch cannot start past a line's end",
            ));
        }
        let span = Span {
            parent: parent.0,
            base,
            len: base,
            head,
        };
        let row = BranchRow {
            id,
            name: name.clone(),
            note: String::new(),
            span,
        };
        self.put_branch(game.id, &row);
        game.branches += 1;
        Ok(())
    }

    /// Refuses a name that `changes`, already applied, gave to a second game or line.
    pub fn check_names(&self, id: GameId, changes: &[Change]) -> Result<()> {
        let mut lines = None;
        for change in changes {
            let (name, holders) = match change {
                Change::Create(name) => (
                    name,
                    self.games()?
                        .iter()
                        .filter(|game| game.name == *name)
                        .count(),
                ),
                Change::NewBranch { name, .. } | Change::RenameBranch(_, name) => {
                    let rows = match &lines {
                        Some(rows) => rows,
                        None => lines.insert(self.branches(&self.existing_game(id)?)?),
                    };
                    let main = usize::from(name.as_str().eq_ignore_ascii_case("main"));
                    (
                        name,
                        main + rows.iter().filter(|row| row.name == *name).count(),
                    )
                }
                _ => continue,
            };
            if holders > 1 {
                return Err(StoreError::NameTaken(name.clone()));
            }
        }
        Ok(())
    }
}

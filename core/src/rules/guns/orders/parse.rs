//! Orders as people type them: any case and spacing, landmarks for positions, and no need for a path.

use std::cell::OnceCell;

use crate::kit::words::{self, ORDER_BYTES, check_length, is_any, unknown_order, usage, verb};
use crate::rules::guns::prelude::*;
use crate::rules::guns::setup::COMPASS;
use crate::rules::guns::state::Block;
use crate::rules::guns::steps::attack::{declaration, support};
use crate::rules::guns::steps::{march, reinforcement, withdrawal};

const KEYWORDS: [&str; 6] = ["via", "to", "at", "facing", "with", "off-road"];
/// Far more than any order needs. It decides which orders are legal, so it is frozen.
const MOST_WORDS: usize = 200;

/// Each order's form, and what it does.
pub const FORMS: [(&str, &str); 20] = [
    ("hours NUMBER", "choose the length of the turn"),
    (
        "withdraw BLOCKS [via POSITIONS] to POSITION [facing DIRECTION]",
        "withdraw",
    ),
    ("surrender BLOCK", "give up a beaten block"),
    (
        "attack BLOCKS [via POSITION] at POSITION, ...",
        "declare an attack; the first block named against each position leads",
    ),
    (
        "prepare BLOCKS [via POSITION] at POSITION, ...",
        "declare a part of an attack",
    ),
    ("forgo", "make no attack under Attack orders"),
    (
        "enter BLOCK [off-road] [to POSITION] [facing DIRECTION]",
        "bring a block onto the board",
    ),
    (
        "march BLOCKS [via POSITIONS] to POSITION [facing DIRECTION]",
        "march one or more blocks of a position",
    ),
    (
        "face POSITION [DIRECTION]",
        "turn a position's blocks about",
    ),
    ("shuffle POSITION", "mix a position's blocks out of sight"),
    ("hasten with TOKEN", "expend a march token"),
    ("entrench POSITION with TOKEN", "expend a field works token"),
    (
        "declare attack|hold|withdrawal",
        "give next turn's General Orders, and end the phase",
    ),
    ("return TOKENS", "give up tokens"),
    ("support TOKENS at POSITION, ...", "place artillery tokens"),
    ("lead BLOCK", "name a defending lead"),
    ("ready", "end your artillery support"),
    ("bombard POSITION", "assign a target"),
    (
        "objective NAME [via POSITIONS] to POSITION, ...",
        "move objectives",
    ),
    ("pass", "leave the objectives where they are"),
];

pub fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| names::same(keyword, word))
}

/// What stands between two commas: the opening words, then those after each keyword.
struct Clause<'a> {
    parts: Vec<(&'static str, Vec<&'a str>)>,
}

impl<'a> Clause<'a> {
    /// `None` if it has a keyword that is not `allowed`, or has one twice.
    fn read(text: &'a str, allowed: &[&'static str]) -> Option<Clause<'a>> {
        let mut parts = vec![("", Vec::new())];
        for word in text.split_whitespace() {
            if is_keyword(word) {
                let keyword = *allowed.iter().find(|known| names::same(known, word))?;
                parts
                    .iter()
                    .all(|(seen, _)| *seen != keyword)
                    .then_some(())?;
                parts.push((keyword, Vec::new()));
            } else {
                parts.last_mut()?.1.push(word);
            }
        }
        Some(Clause { parts })
    }

    fn after(&self, keyword: &str) -> Option<&[&'a str]> {
        let part = self.parts.iter().find(|(seen, _)| *seen == keyword);
        part.map(|(_, words)| &words[..])
    }
}

struct Reader<'a> {
    field: Field<'a>,
    /// Only for what an order leaves out, and those of the record leave out nothing.
    ground: OnceCell<Ground<'a>>,
    known: Known<'a>,
    form: &'static str,
}

pub fn order(field: Field<'_>, known: Known<'_>, text: &str) -> Ruled<Order> {
    check_length(text, ORDER_BYTES)?;
    let (typed, rest) = names::first_word(text);
    let forms = FORMS.iter().map(|(form, _)| *form);
    let loosely = || forms.clone().find(|form| names::same(verb(form), typed));
    let Some(form) = forms
        .clone()
        .find(|form| words::form_of(typed, &[form]).is_some())
        .or_else(loosely)
    else {
        return Err(unknown_order(typed, forms));
    };
    if rest
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty())
        .count()
        > MOST_WORDS
    {
        return Err(Refusal::new(format!(
            "an order has {MOST_WORDS} words at most"
        )));
    }
    Reader {
        field,
        ground: OnceCell::new(),
        known,
        form,
    }
    .order(rest)
}

pub fn block(state: &State, word: &str) -> Ruled<BlockId> {
    let all = || state.blocks.iter().map(|block| block.name());
    let loose = names::loose(word);
    let number = loose.get(1..).and_then(|number| number.parse().ok());
    let is_named = |block: &Block| Some(block.number) == number && names::same(&block.name(), word);
    BlockId::find(&state.blocks, is_named).ok_or_else(|| Refusal::unknown("block", word, all()))
}

pub fn position(map: &Map, text: &str) -> Ruled<PositionId> {
    let all = map.positions.iter().flat_map(|at| [&at.name, &at.landmark]);
    find_position(map, text)
        .ok_or_else(|| Refusal::unknown("position", text, all.filter(|name| !name.is_empty())))
}

fn find_position(map: &Map, text: &str) -> Option<PositionId> {
    let named = |name: &str| !name.is_empty() && names::same(name, text);
    (map.by_name.get(text).copied())
        .or_else(|| PositionId::find(&map.positions, |at| named(&at.name)))
        .or_else(|| PositionId::find(&map.positions, |at| named(&at.landmark)))
}

pub fn facing(map: &Map, at: PositionId, text: &str) -> Ruled<Stand> {
    const SHORT: [&str; 8] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
    let point = (0..8).find(|n| names::same(COMPASS[*n], text) || names::same(SHORT[*n], text));
    point
        .and_then(|point| map.toward(at, point))
        .ok_or_else(|| {
            let [a, b] = map.stands(at).map(|stand| map.compass(stand));
            Refusal::new(format!(
                "a block in {} faces {a} or {b}, not `{text}`",
                map.name(at)
            ))
        })
}

impl<'a> Reader<'a> {
    fn ground(&self) -> &Ground<'a> {
        self.ground.get_or_init(|| Ground::new(self.field))
    }

    fn misspelt(&self) -> Refusal {
        usage(self.form)
    }

    fn map(&self) -> &Map {
        &self.field.setup.map
    }

    fn clause<'t>(&self, text: &'t str, allowed: &[&'static str]) -> Ruled<Clause<'t>> {
        Clause::read(text, allowed).ok_or_else(|| self.misspelt())
    }

    fn words<'c>(&self, clause: &'c Clause<'_>, keyword: &str) -> Ruled<&'c [&'c str]> {
        let words = clause.after(keyword).filter(|words| !words.is_empty());
        words.ok_or_else(|| self.misspelt())
    }

    fn place(&self, clause: &Clause<'_>, keyword: &str) -> Ruled<PositionId> {
        position(self.map(), &self.words(clause, keyword)?.join(" "))
    }

    /// The opening words, but for any "and".
    fn listed<'c>(&self, clause: &'c Clause<'_>) -> Ruled<Vec<&'c str>> {
        let mut words = self.words(clause, "")?.to_vec();
        words.retain(|word| !is_any(word, &["and"]));
        Some(words)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| self.misspelt())
    }

    fn blocks(&self, clause: &Clause<'_>) -> Ruled<Vec<BlockId>> {
        let words = self.listed(clause)?.into_iter();
        words.map(|word| block(self.field.state, word)).collect()
    }

    fn one<T>(&self, mut items: Vec<T>) -> Ruled<T> {
        items
            .pop()
            .filter(|_| items.is_empty())
            .ok_or_else(|| self.misspelt())
    }

    fn order(&self, rest: &str) -> Ruled<Order> {
        // Where an order has no clauses, commas only separate.
        let plain = rest.replace(',', " ");
        let whole = |allowed| self.clause(&plain, allowed);
        let bare = |order| words::bare(order, self.form, rest);
        let thrusts = || {
            rest.split(',')
                .map(|text| self.thrust(text))
                .collect::<Result<_, _>>()
        };
        Ok(match verb(self.form) {
            "hours" => Order::Hours(rest.parse().map_err(|_| self.misspelt())?),
            "withdraw" => Order::Withdraw(
                self.movement(&plain, |blocks| withdrawal::reach(self.ground(), blocks[0]))?,
            ),
            "march" => Order::March(self.movement(&plain, |blocks| {
                march::reach(self.ground(), blocks).map(|(reach, _)| reach)
            })?),
            "surrender" => Order::Surrender(self.one(self.blocks(&whole(&[])?)?)?),
            "lead" => Order::Lead(self.one(self.blocks(&whole(&[])?)?)?),
            "attack" if rest.is_empty() => Order::Attack(Vec::new()),
            "attack" => Order::Attack(thrusts()?),
            "prepare" => Order::Prepare(thrusts()?),
            "enter" => Order::Enter(self.entry(&whole(&["off-road", "to", "facing"])?)?),
            "face" => Order::Face(self.about_turn(rest)?),
            "shuffle" => Order::Shuffle(self.place(&whole(&[])?, "")?),
            "bombard" => Order::Bombard(self.place(&whole(&[])?, "")?),
            "hasten" => {
                let clause = whole(&["with"])?;
                let words = self
                    .words(&clause, "with")
                    .or_else(|_| self.words(&clause, ""))?;
                Order::Hasten(self.one(self.tokens(words, &[])?)?)
            }
            "entrench" => {
                let clause = whole(&["with"])?;
                let token = self.one(self.tokens(self.words(&clause, "with")?, &[])?)?;
                Order::Entrench(self.place(&clause, "")?, token)
            }
            "declare" => {
                let named = |orders: &GeneralOrders| names::same(orders.name(), rest);
                let orders = GeneralOrders::ALL.into_iter().find(named);
                Order::Declare(orders.ok_or_else(|| self.misspelt())?)
            }
            "return" => {
                let mut ids = Vec::new();
                for text in rest.split(',') {
                    ids.extend(self.tokens(self.words(&self.clause(text, &[])?, "")?, &ids)?);
                }
                Order::Return(ids)
            }
            "support" => Order::Support(self.guns(rest)?),
            "objective" => Order::Shift(
                rest.split(',')
                    .map(|t| self.shift(t))
                    .collect::<Result<_, _>>()?,
            ),
            "forgo" => bare(Order::Forgo)?,
            "ready" => bare(Order::Ready)?,
            _ => bare(Order::Pass)?,
        })
    }

    /// The path as given or, if none is and more than a step is needed, as `search` finds it. Where
    /// there is no legal path the shortest will do, so that the refusal can say what is wrong.
    fn path(
        &self,
        clause: &Clause<'_>,
        from: Option<PositionId>,
        to: PositionId,
        search: impl FnOnce(PositionId) -> Option<Reach>,
    ) -> Ruled<Path> {
        let map = self.map();
        if clause.after("via").is_some() {
            let words = self.words(clause, "via")?;
            let via = words
                .iter()
                .map(|word| position(map, word))
                .collect::<Result<_, _>>();
            let via =
                via.or_else(|slip| self.place(clause, "via").map(|at| vec![at]).or(Err(slip)))?;
            return Ok(Path { via, to });
        }
        let found = from
            .filter(|from| map.step(*from, to).is_none())
            .and_then(|from| {
                let legal = search(from).and_then(|reach| reach.path(to));
                legal.or_else(|| Reach::anywhere(map, from, u16::MAX).path(to))
            });
        Ok(found.unwrap_or(Path::direct(to)))
    }

    fn start(&self, blocks: &[BlockId]) -> Option<PositionId> {
        Some(self.field.state.blocks[blocks[0]].stand()?.at)
    }

    fn end(&self, clause: &Clause<'_>, at: PositionId) -> Ruled<Stand> {
        match clause.after("facing") {
            Some(words) => facing(self.map(), at, &words.join(" ")),
            None => Ok(self.ground().stand_at(at)),
        }
    }

    fn movement(
        &self,
        text: &str,
        search: impl FnOnce(&[BlockId]) -> Option<Reach>,
    ) -> Ruled<Move> {
        let clause = self.clause(text, &["via", "to", "facing"])?;
        let (to, blocks) = (self.place(&clause, "to")?, self.blocks(&clause)?);
        let via = self
            .path(&clause, self.start(&blocks), to, |_| search(&blocks))?
            .via;
        let end = self.end(&clause, to)?;
        Ok(Move { blocks, via, end })
    }

    fn thrust(&self, text: &str) -> Ruled<Thrust> {
        let clause = self.clause(text, &["via", "at", "to"])?;
        let keyword = self.one(
            ["at", "to"]
                .into_iter()
                .filter(|k| clause.after(k).is_some())
                .collect(),
        )?;
        let (blocks, to) = (self.blocks(&clause)?, self.place(&clause, keyword)?);
        let search = |from| Some(declaration::reach(self.ground(), from));
        let from = self.start(&blocks);
        let mut path = self.path(&clause, from, to, search)?;
        if clause.after("via").is_none()
            && let Some(frontal) = from.and_then(|from| self.frontal(from, to))
            && frontal.len() <= path.len()
        {
            path = frontal;
        }
        Ok(Thrust { blocks, path })
    }

    /// Of two equally short ways into an enemy position, revision 2 allows only this one.
    fn frontal(&self, from: PositionId, to: PositionId) -> Option<Path> {
        let (ground, Field { setup, state, .. }) = (self.ground(), self.field);
        let (_, target) = state
            .holder(to)
            .filter(|_| setup.revision >= 2 && ground.enemy_holds(to))?;
        declaration::way_across(ground, &declaration::reach(ground, from), from, target)
    }

    fn entry(&self, clause: &Clause<'_>) -> Ruled<Entry> {
        let block = self.one(self.blocks(clause)?)?;
        let road = reinforcement::road(self.field.setup, &self.field.state.blocks[block]);
        let off_road = clause.after("off-road");
        let at = match (clause.after("to"), off_road) {
            (_, Some([_, ..])) => return Err(self.misspelt()),
            // `check` refuses a block that has no road.
            (None, None) => road.map_or(PositionId(0), |road| self.map().roads[road].positions[0]),
            _ => self.place(clause, "to")?,
        };
        Ok(Entry {
            block,
            off_road: off_road.is_some(),
            end: self.end(clause, at)?,
        })
    }

    fn about_turn(&self, text: &str) -> Ruled<Stand> {
        let map = self.map();
        match (
            find_position(map, text),
            text.rsplit_once(char::is_whitespace),
        ) {
            (None, Some((place, way))) => facing(map, position(map, place.trim())?, way),
            _ => Ok(map.reversed(self.ground().stand_at(position(map, text)?))),
        }
    }

    /// Tokens by their numbers, or one by its name. A name skips the tokens already `taken`.
    fn tokens(&self, words: &[&str], taken: &[TokenId]) -> Ruled<Vec<TokenId>> {
        let number = |word: &&str| word.strip_prefix(['t', 'T'])?.parse().ok().map(TokenId);
        let listed = words.iter().filter(|word| !is_any(word, &["and"]));
        if let Some(ids) = listed.map(number).collect::<Option<Vec<_>>>()
            && !ids.is_empty()
        {
            return Ok(ids);
        }
        let Field { setup, state, .. } = self.field;
        let seat = match state.frames.last() {
            Some(Frame::Support(seat)) => *seat,
            _ => state.action.seat,
        };
        let name = |id: TokenId| {
            let kind = state.token(seat, id)?.seen(setup, self.known)?;
            Some((id, setup.kinds[kind].name.as_str()))
        };
        let free = support::unplaced(state, seat).filter(|id| !taken.contains(id));
        let (free, typed): (Vec<_>, _) = (free.filter_map(name).collect(), words.join(" "));
        match free.iter().find(|(_, name)| names::same(name, &typed)) {
            Some((id, _)) => Ok(vec![*id]),
            None => Err(Refusal::unknown(
                "unused token",
                &typed,
                free.iter().map(|(_, name)| name),
            )),
        }
    }

    fn guns(&self, text: &str) -> Ruled<Vec<(TokenId, PositionId)>> {
        let mut guns: Vec<(TokenId, PositionId)> = Vec::new();
        for text in text.split(',') {
            let clause = self.clause(text, &["at"])?;
            let taken: Vec<TokenId> = guns.iter().map(|(id, _)| *id).collect();
            let ids = self.tokens(self.words(&clause, "")?, &taken)?;
            let at = self.place(&clause, "at")?;
            guns.extend(ids.into_iter().map(|id| (id, at)));
        }
        Ok(guns)
    }

    fn shift(&self, text: &str) -> Ruled<(usize, Path)> {
        let clause = self.clause(text, &["via", "to"])?;
        let objective = objective(self.field.setup, &self.words(&clause, "")?.join(" "))?;
        let from = self.field.state.objectives[objective].at;
        let path = self.path(&clause, Some(from), self.place(&clause, "to")?, |_| None)?;
        Ok((objective, path))
    }
}

pub fn objective(setup: &Setup, typed: &str) -> Ruled<usize> {
    let all = setup.objectives.iter().map(|spec| &spec.name);
    let found = names::position(typed, all.clone());
    found.ok_or_else(|| Refusal::unknown("objective", typed, all))
}

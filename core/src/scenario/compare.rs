//! How one scenario differs from another in meaning, with what bears on play first.

use std::collections::{BTreeMap, VecDeque};

use super::bearing::{self, Rows, Weight};
use super::spelling::{self, Spelling};
use super::{DataError, Row, Sheet, Source};

type Found = Vec<(Weight, String)>;

fn shown(cell: &str) -> &str {
    if cell.is_empty() { "empty" } else { cell }
}

impl Source {
    /// Each figure that is not as in `base`, in words. Another spelling of a figure is no
    /// difference. Those that bear on play come first, then origins, then labels and drawing.
    pub fn differences(&self, base: &Source) -> Vec<String> {
        let changed = base
            .files()
            .filter(|(file, text)| self.text(file) != Ok(text));
        let changed = changed.map(|(file, _)| {
            let compared = match (self.has(file), file.ends_with(".csv")) {
                (false, _) => Ok(vec![(Weight::Play, "the file is left out".into())]),
                (true, true) => Sheets::read(file, base, self).map(|sheets| sheets.differences()),
                (true, false) => toml_differences(file, base, self),
            };
            let unread = |_| vec![(Weight::Play, "the file is laid out differently".into())];
            (file, compared.unwrap_or_else(unread))
        });
        let added = self.files().filter(|(file, _)| !base.has(file));
        let added = added.map(|(file, _)| (file, vec![(Weight::Play, "the file is new".into())]));
        let mut lines = Vec::new();
        for (file, found) in changed.chain(added) {
            let in_play = found.iter().filter(|(weight, _)| *weight == Weight::Play);
            let count = in_play.count();
            let line = |(weight, line)| ((weight, count), format!("{file}: {line}"));
            lines.extend(found.into_iter().map(line));
        }
        // The files with the fewest come first, so that a new map does not bury one changed unit.
        lines.sort_by_key(|(rank, _)| *rank);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}

/// A column of figures that both sheets have, by its heading in each.
struct Column {
    old: String,
    new: String,
    spelling: Spelling,
}

struct Sheets<'a> {
    file: &'a str,
    old: Sheet,
    new: Sheet,
    /// The first names the rows.
    columns: Vec<Column>,
}

impl<'a> Sheets<'a> {
    fn read(file: &'a str, base: &Source, other: &Source) -> Result<Sheets<'a>, DataError> {
        let old = base.sheet(file, &[])?;
        let key = old.columns().first().map_or("", String::as_str);
        // No more than the rules ask for, or we might pass over the header that they take.
        let mut wanted = vec![key];
        wanted.extend(has(&old, "origin").then_some("origin"));
        let new = other.sheet(file, &wanted)?;
        let shared = headings(&old).filter(|name| *name != "origin");
        let columns = shared.filter_map(|name| {
            let alike = |other: &&str| spelling::words(other) == spelling::words(name);
            let exact = headings(&new).find(|other| *other == name);
            Some(Column {
                old: name.into(),
                new: exact.or_else(|| headings(&new).find(alike))?.into(),
                spelling: Spelling::of(file, &old, name),
            })
        });
        let columns: Vec<Column> = columns.collect();
        if columns.is_empty() {
            return Err(old.error("it has no column of figures"));
        }
        Ok(Sheets {
            file,
            old,
            new,
            columns,
        })
    }

    fn meanings(&self, sheet: &Sheet, heading: fn(&Column) -> &str) -> Vec<Vec<String>> {
        let cells = |row: Row<'_>| {
            let meaning = |column: &Column| column.spelling.meaning(row.text(heading(column)));
            self.columns.iter().map(meaning).collect()
        };
        sheet.rows().map(cells).collect()
    }

    fn differences(&self) -> Found {
        let was = self.meanings(&self.old, |column| &column.old);
        let is = self.meanings(&self.new, |column| &column.new);
        let pairs = pair(&was, &is);
        let old_rows: Vec<Row<'_>> = self.old.rows().collect();
        let key = &self.columns[0].old;
        let mut found = self.column_differences();
        let mut is_kept = vec![false; was.len()];
        let is_new =
            |name: &&str| *name != "origin" && !self.columns.iter().any(|it| it.new == *name);
        let new_columns: Vec<&str> = headings(&self.new).filter(is_new).take(MOST_NEW).collect();
        for ((row, is), old) in self.new.rows().zip(&is).zip(&pairs) {
            let Some(old) = *old else {
                let shared = self.columns.iter().map(|column| column.new.as_str());
                let all = shared.chain(new_columns.iter().copied());
                let cells: Vec<&str> = all.map(|column| row.text(column)).collect();
                found.push((Weight::Play, format!("a new row: {}", cells.join(", "))));
                continue;
            };
            is_kept[old] = true;
            let (old_row, was) = (old_rows[old], &was[old]);
            let mut tell = |column: &str, heading: &str| {
                let (is, was) = (shown(row.text(heading)), shown(old_row.text(column)));
                let line = format!("{column} of {} is {is}, not {was}", old_row.text(key));
                found.push((bearing::of_name(column), line));
            };
            for (column, (was, is)) in self.columns.iter().zip(was.iter().zip(is)) {
                if was != is {
                    tell(&column.old, &column.new);
                }
            }
            for column in new_columns.iter().filter(|name| !row.text(name).is_empty()) {
                tell(column, column);
            }
            let differs = |it: &Column| old_row.origin(&it.old).ok() != row.origin(&it.new).ok();
            if old_row.text("origin") != row.text("origin") && self.columns.iter().any(differs) {
                tell("origin", "origin");
            }
        }
        let gone = old_rows.iter().zip(is_kept).filter(|(_, kept)| !kept);
        found.extend(gone.map(|(row, _)| (Weight::Play, format!("{} is left out", row.text(key)))));
        found.extend(self.order_difference(&old_rows, &is, &pairs));
        let least = bearing::of_sheet(self.file, self.old.columns());
        let weighed = |(weight, line): (Weight, String)| (weight.max(least), line);
        found.into_iter().map(weighed).collect()
    }

    fn column_differences(&self) -> Found {
        let is_gone =
            |name: &&str| *name != "origin" && !self.columns.iter().any(|it| it.old == *name);
        let gone = headings(&self.old).filter(is_gone).map(|name| {
            let line = format!("the column {name} is left out");
            (bearing::of_name(name), line)
        });
        let mut found: Found = gone.collect();
        if headings(&self.new).count() > self.columns.len() + MOST_NEW {
            found.push((
                Weight::Play,
                format!("it has {MOST_NEW} new columns or more"),
            ));
        }
        found
    }

    /// The first two rows that have changed places, in a sheet where that counts.
    fn order_difference(
        &self,
        old_rows: &[Row<'_>],
        is: &[Vec<String>],
        pairs: &[Option<usize>],
    ) -> Option<(Weight, String)> {
        let key = &self.columns[0].old;
        let within = match bearing::rows(self.file, key) {
            Rows::AnyOrder => return None,
            Rows::OrderedWithin(name) => self.columns.iter().position(|it| it.old == name),
            Rows::Ordered => None,
        };
        let mut latest = BTreeMap::new();
        let mut kept = is
            .iter()
            .zip(pairs)
            .filter_map(|(cells, old)| Some((cells, (*old)?)));
        kept.find_map(|(cells, old)| {
            let group = within.map(|at| &cells[at]);
            let above = latest.insert(group, old).filter(|above| *above > old)?;
            let [first, second] = [above, old].map(|at| old_rows[at].text(key));
            let line = format!("{first} comes before {second}, and the order of these rows counts");
            Some((Weight::Play, line))
        })
    }
}

/// The new columns whose cells are listed. Finding a cell takes longer with each.
const MOST_NEW: usize = 20;

fn headings(sheet: &Sheet) -> impl Iterator<Item = &str> {
    let all = sheet.columns().iter().map(String::as_str);
    all.filter(|name| !name.is_empty())
}

fn has(sheet: &Sheet, column: &str) -> bool {
    headings(sheet).any(|name| name == column)
}

/// For each new row, the old one that it continues: its like, or else the next of its name.
fn pair(old: &[Vec<String>], new: &[Vec<String>]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for width in [old.first().map_or(1, Vec::len), 1] {
        let mut free: BTreeMap<&[String], VecDeque<usize>> = BTreeMap::new();
        for (at, cells) in old.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
            free.entry(&cells[..width]).or_default().push_back(at);
        }
        for (pair, cells) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = free.get_mut(&cells[..width]).and_then(VecDeque::pop_front);
            if let Some(at) = *pair {
                is_taken[at] = true;
            }
        }
    }
    pairs
}

/// Each value by its path, which stays in parts: the key "a.b" is not `b` of the table `a`.
fn flatten(path: Vec<String>, value: toml::Value, flat: &mut BTreeMap<Vec<String>, toml::Value>) {
    let below = |part: String| [&path[..], &[part]].concat();
    match value {
        toml::Value::Table(table) if !table.is_empty() => {
            for (key, value) in table {
                flatten(below(key), value, flat);
            }
        }
        toml::Value::Array(items) if items.iter().any(toml::Value::is_table) => {
            for (at, item) in items.into_iter().enumerate() {
                flatten(below((at + 1).to_string()), item, flat);
            }
        }
        other => _ = flat.insert(path, other),
    }
}

fn same_value(was: &toml::Value, is: &toml::Value) -> bool {
    match (was, is) {
        (toml::Value::String(was), toml::Value::String(is)) => {
            let meaning = |text| spelling::clock(text).unwrap_or_else(|| spelling::hex_key(text));
            meaning(was) == meaning(is)
        }
        (toml::Value::Array(was), toml::Value::Array(is)) => {
            was.len() == is.len() && was.iter().zip(is).all(|(was, is)| same_value(was, is))
        }
        _ => was == is,
    }
}

fn toml_differences(file: &str, base: &Source, other: &Source) -> Result<Found, DataError> {
    let (mut old, mut new) = (BTreeMap::new(), BTreeMap::new());
    flatten(Vec::new(), toml::Value::Table(base.toml(file)?), &mut old);
    flatten(Vec::new(), toml::Value::Table(other.toml(file)?), &mut new);
    let mut found = Vec::new();
    let mut tell = |path: &[String], what: String| {
        let weight = path
            .last()
            .map_or(Weight::Play, |name| bearing::of_name(name));
        found.push((weight, format!("{} {what}", path.join("."))));
    };
    for (path, is) in new {
        // The rules take an option's values letter for letter.
        let is_exact = path.first().is_some_and(|table| table == "options");
        match old.remove(&path) {
            Some(was) if was == is || !is_exact && same_value(&was, &is) => {}
            Some(was) => tell(&path, format!("is {is}, not {was}")),
            None => tell(&path, format!("is new: {is}")),
        }
    }
    for path in old.into_keys() {
        tell(&path, "is left out".into());
    }
    Ok(found)
}

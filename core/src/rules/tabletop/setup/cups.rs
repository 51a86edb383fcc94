//! The cups and decks that come with a game.

use std::sync::Arc;

use super::cell::{self, each_row};
use super::limits::{CHITS_IN_A_CUP, CUPS, TEXT_BYTES};
use crate::rules::tabletop::field::cup::Print;
use crate::rules::tabletop::prelude::*;

impl Setup {
    pub(super) fn load_cups(&mut self, source: &Source) -> Loaded<()> {
        let optional = match self.revision {
            1 => "count secret_to",
            _ => "count secret_to values text",
        };
        each_row(source, "cups.csv", &["cup", "chit"], optional, |row| {
            self.add_chit(row)
        })
    }

    fn add_chit(&mut self, row: Row<'_>) -> Loaded<()> {
        let new = Cup::new(
            cell::required_name(row, "cup")?,
            self.side_in(row, "secret_to")?,
        );
        let count = row.optional("count", 0..=CHITS_IN_A_CUP)?.unwrap_or(1);
        let owner = new.owner;
        let index = self.cups.iter().position(|cup| cup.key == new.key);
        let index = index.unwrap_or_else(|| {
            self.cups.push(new);
            self.cups.len() - 1
        });
        if index >= CUPS {
            return Err(row.error(format!("a game has {CUPS} cups at most")));
        }
        let cup = &mut self.cups[index];
        if cup.owner != owner {
            let cause = "a cup is shared or is secret to one side, so `secret_to` must be the same \
                         in all its rows; leave it empty in a deck that deals to both sides";
            return Err(row.error(cause));
        }
        let (values, text) = (cell::text(row, "values")?, cell::text(row, "text")?);
        if values.len() + text.len() > TEXT_BYTES {
            return Err(row.error(format!(
                "a card's values and text have {TEXT_BYTES} bytes at most"
            )));
        }
        let print = Print { values, text };
        let Some(name) = cell::name(row, "chit")? else {
            let is_blank = print == Print::default();
            return is_blank
                .then_some(())
                .ok_or_else(|| row.expected("chit", "filled in"));
        };
        cup.has_room(&[(name.clone(), count)])
            .map_err(|refusal| row.error(refusal.reason))?;
        let is_new = cup.kind_named(&name).is_none();
        let kind = cup.add(&name, count);
        if is_new {
            cup.kinds[kind].print = Arc::new(print);
        } else if *cup.kinds[kind].print != print {
            return Err(row.error(format!(
                "two cards are called `{name}` and say different things; give each its own name"
            )));
        }
        Ok(())
    }
}

//! The menu as a board offers it: choices with their part in the play, and forms with typed blanks.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Choice, Menu, TypedForm};

/// A [`Menu`] for a player who has a mouse, and knows no order's syntax.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TypedMenu {
    /// What is wanted, in plain words.
    pub prompt: String,
    /// Legal orders, ready to give.
    pub choices: Vec<Offer>,
    /// Orders that are too many to list.
    pub forms: Vec<TypedForm>,
}

/// A [`Choice`], with where and how a board shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The order, and what it points at.
    #[serde(flatten)]
    pub choice: Choice,
    /// On its button, if the order itself does not read well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// The heading under which it is folded away with its like, once they are many.
    pub group: String,
    /// The other pieces that take part, from each of which it is offered too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// The degrees to which it turns its piece, if a handle is to give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<i32>,
    /// Whether it ends the step or the phase, and so stays in view beside Undo.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub done: bool,
    /// The question to put before it is given, if it is grave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asks: Option<String>,
}

impl Offer {
    /// The first word of its order.
    pub(crate) fn verb(&self) -> &str {
        self.choice.order.split(' ').next().unwrap_or_default()
    }
}

impl From<Choice> for Offer {
    /// Grouped by its verb.
    fn from(choice: Choice) -> Self {
        let mut offer = Offer {
            choice,
            ..Offer::default()
        };
        offer.group = offer.verb().into();
        offer
    }
}

impl From<Menu> for TypedMenu {
    /// Its forms are left out, since they do not say what their blanks take.
    fn from(menu: Menu) -> Self {
        TypedMenu {
            prompt: menu.prompt,
            choices: menu.choices.into_iter().map(Offer::from).collect(),
            forms: Vec::new(),
        }
    }
}

impl TypedMenu {
    /// The pieces that have a choice with one of these verbs.
    pub(crate) fn actors(&self, verbs: &[&str]) -> Vec<String> {
        let offers = self.choices.iter().filter(|it| verbs.contains(&it.verb()));
        let pieces = offers.flat_map(|offer| offer.choice.piece.iter().chain(&offer.with));
        let pieces: BTreeSet<&String> = pieces.collect();
        pieces.into_iter().cloned().collect()
    }
}

/// A card that a seat holds or has been shown, for a board to lay out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KnownCard {
    /// Where it lies, such as "Your hand". Those of one place come together.
    pub place: String,
    /// As printed.
    pub name: String,
    /// The figures on it.
    pub values: String,
    /// What else it says.
    pub text: String,
    /// What that seat could do with it, if it is to decide.
    pub offers: Vec<Offer>,
}

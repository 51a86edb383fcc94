//! Orders with blanks, each of which says what it takes, so that a board can fill them by mouse.

use serde::Serialize;

/// A pattern of orders, whose blanks a front end can fill without knowing the game.
///
/// Two names of blanks are special. `who` takes the pieces in hand, and puts the form on their
/// menu; it need not be in the pattern. `to` takes whatever a [`Gesture`] ends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TypedForm {
    /// By which a panel finds it. Forms for different pieces may share one.
    pub id: &'static str,
    /// On its button, such as "Move".
    pub label: String,
    /// What such an order does, for the player.
    pub help: String,
    /// The heading under which it is listed.
    pub group: String,
    /// Such as `move {who} to {to}[ via {via}]`. A part in brackets is left out while a blank in
    /// it is empty. It is static, so that nobody's name can be taken for a blank.
    pub pattern: &'static str,
    /// What is added for each further piece or stack, such as `; {who} to {to}`. Without it, each
    /// is given an order of its own.
    pub again: Option<&'static str>,
    /// In the order in which they are asked for.
    pub blanks: Vec<Blank>,
    /// What gives it on the map.
    pub gesture: Option<Gesture>,
    /// Whether it is a shot or an assault, for which odds are worth showing.
    pub attack: bool,
    /// The question to put before it is given, if it is grave.
    pub asks: Option<String>,
}

/// Something done with the pieces in hand. The first form whose `who` has them serves it. If none
/// has, the first form of that gesture is tried all the same, so that its refusal can say why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gesture {
    /// They are dropped on a place or a point.
    Move,
    /// They are dropped on an enemy. Every such form is offered, and none is given unasked.
    Attack,
    /// They are dropped on a friend.
    Join,
    /// The handle before their front is turned.
    Turn,
    /// The handle at one end of their front is swung about the other.
    Wheel,
}

/// One thing that the player fills in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blank {
    /// As the pattern has it, without the braces.
    pub name: &'static str,
    /// For the player.
    pub label: String,
    /// What kind of thing fills it.
    #[serde(flatten)]
    pub takes: Takes,
    /// The only pieces or places that make sense here, or the names of a die's faces. `None` is any.
    pub among: Option<Vec<String>>,
    /// What stands between several values.
    pub joint: &'static str,
    /// What it holds at first.
    pub preset: Option<String>,
    /// Whether each value goes between double quotation marks, with any inside it doubled.
    pub quoted: bool,
}

/// What fills a blank, and how that is written into the order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "takes", content = "of", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Takes {
    /// A `Piece::id`.
    Piece,
    /// One or more of them.
    Pieces,
    /// A `Place::name`.
    Place,
    /// One or more of them, in order.
    Path,
    /// `X Y`, through `Board::ruler`.
    Point,
    /// One of these words, each with its degrees clockwise from the top of the board. With none,
    /// any whole number of degrees.
    Facing(Vec<(&'static str, i32)>),
    /// A word for the hand to which a line wheels, and then whole degrees.
    Wheel {
        /// Anticlockwise.
        left: &'static str,
        /// Clockwise.
        right: &'static str,
        /// In degrees.
        most: u32,
    },
    /// A number within bounds.
    Number {
        /// The smallest.
        least: i32,
        /// The largest.
        most: i32,
        /// How many figures may follow the point.
        decimals: u8,
    },
    /// One of a list.
    OneOf(Vec<Item>),
    /// One or more of a list.
    SomeOf(Vec<Item>),
    /// One line of the player's own words, of so many characters at most.
    Text(usize),
    /// The face of each die.
    Faces {
        /// How many dice there are.
        count: u8,
        /// Each shows 1 up to this.
        sides: u8,
    },
}

/// An entry of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// As the order has it.
    pub value: String,
    /// As the player reads it.
    pub label: String,
}

impl Item {
    /// One that is shown otherwise than it is written.
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        let (value, label) = (value.into(), label.into());
        Item { value, label }
    }

    /// Entries that are shown as they are written.
    pub(crate) fn plain(values: impl IntoIterator<Item = impl Into<String>>) -> Vec<Item> {
        let values = values.into_iter().map(Into::into);
        values.map(|it: String| Item::new(it.clone(), it)).collect()
    }
}

impl Takes {
    /// A whole number from `least` to `most`.
    pub(crate) fn whole(least: i32, most: i32) -> Takes {
        let decimals = 0;
        Takes::Number {
            least,
            most,
            decimals,
        }
    }
}

impl Blank {
    /// Several pieces are joined by commas, and several of anything else by spaces.
    pub fn new(name: &'static str, label: impl Into<String>, takes: Takes) -> Self {
        Blank {
            name,
            label: label.into(),
            joint: if takes == Takes::Pieces { ", " } else { " " },
            takes,
            among: None,
            preset: None,
            quoted: false,
        }
    }

    /// Offers only these pieces or places.
    pub(crate) fn among(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let among = Some(names.into_iter().map(Into::into).collect());
        Blank { among, ..self }
    }

    /// Sets what stands between several values.
    pub(crate) fn joint(self, joint: &'static str) -> Self {
        Blank { joint, ..self }
    }

    /// Sets what it holds at first.
    pub(crate) fn preset(self, value: impl Into<String>) -> Self {
        let preset = Some(value.into());
        Blank { preset, ..self }
    }

    /// Has each value put between quotation marks.
    pub(crate) fn quoted(self) -> Self {
        let quoted = true;
        Blank { quoted, ..self }
    }
}

impl TypedForm {
    /// One with no blanks yet, no gesture and no question.
    pub fn new(id: &'static str, label: impl Into<String>, pattern: &'static str) -> Self {
        TypedForm {
            id,
            label: label.into(),
            help: String::new(),
            group: String::new(),
            pattern,
            again: None,
            blanks: Vec::new(),
            gesture: None,
            attack: false,
            asks: None,
        }
    }

    /// Adds the next blank.
    pub fn blank(mut self, blank: Blank) -> Self {
        self.blanks.push(blank);
        self
    }

    /// Adds the next blank, with nothing special about it.
    pub(crate) fn takes(self, name: &'static str, label: &str, takes: Takes) -> Self {
        self.blank(Blank::new(name, label, takes))
    }

    /// Adds `who`, for one or several of these pieces.
    pub(crate) fn by(
        self,
        takes: Takes,
        among: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.blank(Blank::new("who", "Who", takes).among(among))
    }

    /// Says what such an order does.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        TypedForm { help, ..self }
    }

    /// Lists it under a heading.
    pub(crate) fn group(self, group: impl Into<String>) -> Self {
        let group = group.into();
        TypedForm { group, ..self }
    }

    /// Sets the pattern for each further piece or stack.
    pub(crate) fn again(self, pattern: &'static str) -> Self {
        let again = Some(pattern);
        TypedForm { again, ..self }
    }

    /// Has a gesture give it.
    pub(crate) fn on(self, gesture: Gesture) -> Self {
        let gesture = Some(gesture);
        TypedForm { gesture, ..self }
    }

    /// Makes it a shot or an assault, which a drop on an enemy offers with its odds.
    pub(crate) fn attack(mut self) -> Self {
        self.attack = true;
        self.on(Gesture::Attack)
    }

    /// Makes it grave.
    pub(crate) fn asks(self, question: impl Into<String>) -> Self {
        let asks = Some(question.into());
        TypedForm { asks, ..self }
    }
}

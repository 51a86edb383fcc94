//! What a home remembers of a game besides its record. None of it is sent.

use adjutant_core::game::{Fork, Objection};
use adjutant_core::play::Policy;
use adjutant_core::record::Wire;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{CliError, Result};

/// Stored as JSON, so that a later version can add to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    /// The `LineId` that `switch` chose.
    pub line: u32,
    /// The head, and the number of our own notes, as of the last file that was written.
    pub sent_head: String,
    pub sent_letters: usize,
    /// Our own signatures have arrived from elsewhere, so a newer file of ours may exist.
    pub restored: bool,
    /// The witnesses that the player lets this game contact.
    pub approved: Vec<String>,
    /// Those of them that have signed a list of requests, and so must always.
    pub signing: Vec<String>,
    /// Standing orders that wait for the pen.
    #[serde(with = "as_hex")]
    pub wish: Option<Policy>,
    /// A file that waits for the player's ruling, and why.
    #[serde(with = "as_hex")]
    pub fork: Option<Fork>,
    #[serde(with = "as_hex")]
    pub objection: Option<Objection>,
}

mod as_hex {
    use super::{Deserialize, Deserializer, Serialize, Serializer, Wire};

    pub fn serialize<T: Wire, S: Serializer>(value: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
        value
            .as_ref()
            .map(|value| hex::encode(value.to_bytes()))
            .serialize(to)
    }

    pub fn deserialize<'a, T: Wire, D: Deserializer<'a>>(from: D) -> Result<Option<T>, D::Error> {
        let read = |text: String| T::from_bytes(&hex::decode(text).ok()?).ok();
        let text = Option::<String>::deserialize(from)?;
        text.map(|text| read(text).ok_or_else(|| serde::de::Error::custom("bad bytes")))
            .transpose()
    }
}

impl Desk {
    pub fn read(bytes: &[u8]) -> Result<Desk> {
        if bytes.is_empty() {
            return Ok(Desk::default());
        }
        serde_json::from_slice(bytes).map_err(CliError::damaged_store)
    }

    /// Leaves out what is as usual, since the journal keeps every desk.
    pub fn to_bytes(&self) -> Vec<u8> {
        let json = |desk: &Desk| serde_json::to_value(desk).expect("a desk is plain data");
        let (mut desk, usual) = (json(self), json(&Desk::default()));
        if let Some(keys) = desk.as_object_mut() {
            keys.retain(|key, value| usual[key] != *value);
        }
        desk.to_string().into_bytes()
    }
}

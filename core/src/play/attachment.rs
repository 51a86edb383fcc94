//! A file that travels inside an order, and so under its sender's signature.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Refusal;
use crate::limits::ATTACHMENT_BYTES;

/// The order is `attach NAME base64:BYTES`.
const VERB: &str = "attach ";
const PAYLOAD: &str = " base64:";
const NAME_BYTES: usize = 100;

/// A file of bounded size, under a name that is safe to create.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    name: String,
    bytes: Vec<u8>,
}

/// A name that is safe to create on any system: no folder, no leading dot or dash, no device.
fn safe_name(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let plain = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-');
    let name: String = last
        .chars()
        .map(|c| if plain(c) { c } else { '_' })
        .collect();
    // A long name loses its start, since the end says what kind of file it is.
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(NAME_BYTES))..];
    let name = name.trim_matches(['.', '-']);
    let stem = name.split('.').next().unwrap_or_default().to_lowercase();
    let device = stem.trim_end_matches(char::is_numeric);
    match device {
        _ if name.is_empty() => "file".into(),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt" => safe_name(&format!(
            "_{}",
            &name[..name.floor_char_boundary(NAME_BYTES - 1)]
        )),
        _ => name.into(),
    }
}

impl Attachment {
    /// `name` may be a path: only a safe form of its last part is kept.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Attachment, Refusal> {
        if bytes.len() > ATTACHMENT_BYTES {
            return Err(Attachment::too_large());
        }
        let name = safe_name(name);
        Ok(Attachment { name, bytes })
    }

    /// The refusal for a file past the limit, for a caller that measures one before reading it.
    pub fn too_large() -> Refusal {
        let megabytes = ATTACHMENT_BYTES >> 20;
        Refusal::new(format!("an attached file is {megabytes} MB at most"))
            .with_hint("compress it, or send it beside the move")
    }

    /// The name and the encoded bytes, if this order carries a file.
    fn parts(order: &str) -> Option<(&str, &str)> {
        order.strip_prefix(VERB)?.split_once(PAYLOAD)
    }

    /// `None` for an order that carries no file.
    pub fn from_order(order: &str) -> Option<Result<Attachment, Refusal>> {
        let (name, encoded) = Attachment::parts(order)?;
        if encoded.len() > ATTACHMENT_BYTES.div_ceil(3) * 4 {
            return Some(Err(Attachment::too_large()));
        }
        Some(match STANDARD.decode(encoded) {
            Ok(bytes) => Attachment::new(name, bytes),
            Err(error) => Err(Refusal::new(format!(
                "the attached file is damaged: {error}"
            ))),
        })
    }

    /// An order as people read it: without the bytes of any file that it carries.
    pub fn abridge(order: &str) -> &str {
        Attachment::parts(order).map_or(order, |(name, _)| &order[..VERB.len() + name.len()])
    }

    /// The order that carries this file, which [`Attachment::from_order`] reads back.
    pub fn order(&self) -> String {
        let mut order = format!("{VERB}{}{PAYLOAD}", self.name);
        STANDARD.encode_string(&self.bytes, &mut order);
        order
    }

    /// A bare file name, which may differ from the one that was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file's content, decoded.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Display for Attachment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} bytes)", self.name, self.bytes.len())
    }
}

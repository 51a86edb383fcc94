//! Bytes for the record's types: bincode, in one spelling only.

use bincode::config::{Configuration, Limit, LittleEndian, Varint};
use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use bincode::{Decode, Encode};

use crate::limits;

/// bincode trusts lengths, so each is held against this before anything is allocated.
const ALLOWANCE: usize = 2 * limits::EVENT_BYTES;

const CONFIG: Configuration<LittleEndian, Varint, Limit<ALLOWANCE>> =
    bincode::config::standard().with_limit();

/// Bytes that are not the one valid spelling of a value, or are too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its bytes are not in the record's format")]
pub struct Malformed;

pub(super) fn encode(value: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(value, CONFIG).expect("encoding into memory cannot fail")
}

/// Takes one value off the front of `bytes`.
pub(super) fn take<T: Decode<()>>(bytes: &mut &[u8]) -> Result<T, Malformed> {
    let (value, used) = bincode::decode_from_slice(bytes, CONFIG).map_err(|_| Malformed)?;
    *bytes = &bytes[used..];
    Ok(value)
}

/// Takes only these bytes, so that a spelling is compared without being written out.
struct Expected<'a>(&'a [u8]);

impl Writer for Expected<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        let rest = self.0.strip_prefix(bytes);
        self.0 = rest.ok_or(EncodeError::UnexpectedEnd)?;
        Ok(())
    }
}

/// The record's encoding, for any type that bincode can write and read.
pub trait Wire: Encode + Decode<()> {
    /// The one spelling that [`Wire::from_bytes`] takes.
    fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// bincode takes several spellings of one number; a hash must stand for one only.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Malformed> {
        if bytes.len() > limits::EVENT_BYTES {
            return Err(Malformed);
        }
        let value: Self = take(&mut { bytes })?;
        let mut expected = Expected(bytes);
        match bincode::encode_into_writer(&value, &mut expected, CONFIG) {
            Ok(()) if expected.0.is_empty() => Ok(value),
            _ => Err(Malformed),
        }
    }
}

impl<T: Encode + Decode<()>> Wire for T {}

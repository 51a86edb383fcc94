//! Several events packed into one value, each behind its length.

use bincode::config::standard;

/// Events in a full run. One sled key an event would cost four times the space.
pub const RUN: usize = 64;

pub fn pack<E: AsRef<[u8]>>(events: impl IntoIterator<Item = E>) -> Vec<u8> {
    let mut packed = Vec::new();
    for event in events {
        append(&mut packed, event.as_ref());
    }
    packed
}

/// Ends early at bytes that are no event; callers know how many there must be.
pub fn unpack(mut packed: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || take(&mut packed))
}

pub fn append(bytes: &mut Vec<u8>, value: impl bincode::Encode) {
    bincode::encode_into_std_write(value, bytes, standard()).expect("a Vec takes any write");
}

/// Decodes one value from the front. Stored types only borrow, so no length is trusted with memory.
pub fn take<'a, T: bincode::BorrowDecode<'a, ()>>(bytes: &mut &'a [u8]) -> Option<T> {
    let (value, used) = bincode::borrow_decode_from_slice(bytes, standard()).ok()?;
    *bytes = &bytes[used..];
    Some(value)
}

//! A fingerprint of the public state, by which two machines see that their rules agree.

/// Collects a state's facts. Their order counts, and is frozen with the revision.
#[derive(Debug, Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    /// Write a list's length before its items, so that two states cannot run together.
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.0.extend_from_slice(&number.into().to_le_bytes());
        self
    }

    /// Writes a length or an index, the same on every machine.
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as i64)
    }

    /// Writes its length too, so that two texts cannot run together.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len());
        self.0.extend(text.as_bytes());
        self
    }

    /// Puts before some numbers how many there are.
    pub(crate) fn counted(&mut self, numbers: impl FnOnce(&mut Digest)) {
        const WIDTH: usize = size_of::<i64>();
        let start = self.count(0).0.len();
        numbers(self);
        let count = ((self.0.len() - start) / WIDTH) as i64;
        self.0[start - WIDTH..start].copy_from_slice(&count.to_le_bytes());
    }

    /// The hash of all that has been written so far.
    pub fn finish(&self) -> [u8; 32] {
        blake3::derive_key("adjutant 1 state", &self.0)
    }
}

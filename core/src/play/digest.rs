//! A fingerprint of the public state, by which two machines see that their rules agree.

#[derive(Debug, Default)]
pub struct Digest(Vec<u8>);

impl Digest {
    /// Write a list's length before its items, so that two states cannot run together.
    pub fn number(&mut self, number: impl Into<i64>) -> &mut Self {
        self.0.extend(number.into().to_le_bytes());
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as i64)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.count(text.len());
        self.0.extend(text.as_bytes());
        self
    }

    pub fn finish(&self) -> [u8; 32] {
        blake3::derive_key("adjutant 1 state", &self.0)
    }
}

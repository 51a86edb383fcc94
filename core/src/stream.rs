//! Uniform numbers from a seed: the source of every die face, draw, shuffle and bot's choice.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::input::Dice;

/// A ChaCha20 stream with a sampler of our own, since library samplers change between versions.
#[derive(Clone, Debug)]
pub struct Stream(ChaCha20Rng);

impl Stream {
    /// The same seed gives the same numbers on every machine.
    pub fn new(seed: [u8; 32]) -> Self {
        Stream(ChaCha20Rng::from_seed(seed))
    }

    /// A stream for bots and what-ifs. `lane` tells apart the streams of one seed.
    pub fn what_if(seed: u64, lane: u64) -> Self {
        let material = [seed.to_le_bytes(), lane.to_le_bytes()].concat();
        Stream::new(blake3::derive_key("adjutant 1 what-if", &material))
    }

    /// A number from 0 to `bound - 1`, each as likely as the next. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bound = u64::from(bound.max(1));
        // Words past the last whole multiple of the bound would favour the low numbers.
        let fair = (1 << 32) / bound * bound;
        loop {
            let word = u64::from(self.0.next_u32());
            if word < fair {
                return (word % bound) as u32;
            }
        }
    }

    /// One face for each die, counted from 1.
    pub fn roll(&mut self, dice: Dice) -> Vec<u8> {
        (0..dice.count)
            .map(|_| self.below(dice.sides.into()) as u8 + 1)
            .collect()
    }

    /// Each item is as likely as the next; `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Every order is as likely as the next.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

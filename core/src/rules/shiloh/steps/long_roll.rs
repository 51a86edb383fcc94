//! Stand-in for 8.7a Sound the Long Roll: a newly alert brigade may be slow to form.

use super::Activation;
use crate::rules::shiloh::prelude::*;

#[derive(Clone)]
pub struct LongRoll(pub Activation);

fields_are_facts! { LongRoll(activation) }

impl Step for LongRoll {
    fn rule(&self) -> &'static str {
        "8.7a"
    }

    fn pending(&self, field: Field<'_>) -> Pending {
        Pending::Roll(self.0.side(field), Dice::d6(1))
    }

    fn purpose(&self, field: Field<'_>) -> String {
        format!(
            "Sound the Long Roll for {}'s brigade",
            field.setup[self.0.brigade].name
        )
    }

    fn roll(&self, battle: &mut Battle<'_>, die: u8, _: u8) {
        let slow = die <= battle.setup[Fig::LongRoll].value;
        let news = if slow {
            "The brigade is slow to form, and has half its MP"
        } else {
            "The brigade forms at once"
        };
        battle.note(|_| Note::new(news).stand_in(true));
        let mut activation = self.0.clone();
        activation.slow = slow;
        battle.push(activation);
    }
}

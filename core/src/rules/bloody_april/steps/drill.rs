//! Orders that are neither moves nor combat: lying down, stacking order, attachment, burning a wagon.

use crate::rules::bloody_april::prelude::*;

impl Field<'_> {
    pub fn may_drill(self, drill: Drill, id: UnitId) -> Result<(), Bar> {
        let (state, unit) = (self.state, &self.state[id]);
        forbid(
            state.phase != Phase::Movement,
            "4.0",
            "that is not done in this phase",
        )?;
        forbid(unit.side != state.phasing, "5.11", "it is the enemy's")?;
        let hex = unit.at.ok_or(Bar("22.0", "it is not on the map"))?;
        forbid(unit.is_unalerted(), "20.3", "it has not been alerted")?;
        forbid(self.is_engaged(hex), "12.95", "it is engaged in a melee")?;
        match drill {
            Drill::Prone | Drill::Rise => {
                let late = state.mover.is_some() || unit.spent > 0;
                forbid(late, "7.41", "that is done before any unit moves")?;
                forbid(
                    !unit.formation.can_lie_down(),
                    "7.4",
                    "only a line of infantry or dismounted cavalry lies down",
                )?;
                forbid(unit.is(Mark::OutOfCommand), "7.42", "it is out of command")?;
                forbid(unit.is(Mark::Routed), "7.42", "it is routed")?;
                let rising = drill == Drill::Rise;
                forbid(rising && unit.is(Mark::Pinned), "7.42", "it is pinned")?;
                forbid(
                    rising != unit.is(Mark::Prone),
                    "7.41",
                    "it has done so already",
                )
            }
            Drill::Top => {
                let mut troops = self.troops(hex, unit.side);
                let below = troops.next() != Some(id) && self.kind(id).fights();
                forbid(!below, "8.43", "it is not below another unit")
            }
            Drill::Destroy => forbid(self.kind(id) != Kind::Wagon, "11.25", "it is no wagon"),
            Drill::Attach(officer) => {
                let regiment = matches!(self.kind(id), Kind::Infantry | Kind::Cavalry);
                forbid(!regiment, "16.41", "it is no regiment")?;
                let ours = self.kind(officer) == Kind::Officer && state[officer].side == unit.side;
                forbid(
                    !ours,
                    "16.41",
                    "regiments join one of their side's brigade officers",
                )?;
                forbid(
                    unit.leader == Some(officer),
                    "16.41",
                    "it is in that brigade already",
                )?;
                let near = state[officer]
                    .at
                    .is_some_and(|at| self.map().distance(at, hex) <= 1);
                forbid(!near, "16.45", "it is not with the officer or next to him")?;
                let is_guest = |other: UnitId| {
                    state[other].leader == Some(officer)
                        && self.counter(other).leader != Some(officer)
                        && self.kind(other) != Kind::Picket
                };
                let returns = self.counter(id).leader == Some(officer);
                let full = !returns && self.army(unit.side).any(|(other, _)| is_guest(other));
                forbid(full, "16.43", "the brigade has attached a regiment already")
            }
        }
    }
}

impl Battle<'_> {
    pub fn drill(&mut self, drill: Drill, id: UnitId) {
        let (Some(hex), side) = (self.state[id].at, self.state[id].side) else {
            return;
        };
        match drill {
            // 7.47: a hex lies down and gets up together.
            Drill::Prone | Drill::Rise => {
                for other in self.field().troops(hex, side).collect::<Vec<_>>() {
                    let unit = &mut self.state[other];
                    let down = drill == Drill::Prone && unit.formation.can_lie_down();
                    unit.set(Mark::Prone, down);
                }
                self.tell(
                    id,
                    if drill == Drill::Prone {
                        "falls prone"
                    } else {
                        "gets up"
                    },
                );
            }
            Drill::Top => {
                self.state.put_on_top(id);
                self.tell(id, "takes the top of its stack");
            }
            Drill::Destroy => {
                self.tell(id, "is burnt");
                self.state[id].ammunition = 0;
                self.state.lift(id, Status::Eliminated);
            }
            Drill::Attach(officer) => {
                self.state[id].leader = Some(officer);
                self.note(|field| field.note_on(id, format!("joins {}", field.command_of(id))));
            }
        }
    }
}

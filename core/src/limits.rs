//! Bounds on whatever comes from outside. Each is far above any real game.

const MIB: usize = 1 << 20;

/// All the files of one scenario together.
pub const SCENARIO_BYTES: usize = 4 * MIB;
pub const SCENARIO_FILES: usize = 100;
/// One file that an order carries.
pub const ATTACHMENT_BYTES: usize = 4 * MIB;

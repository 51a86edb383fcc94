//! Bounds on whatever comes from outside. Each is far above any real game.

const MIB: usize = 1 << 20;

/// All the files of one scenario together.
pub const SCENARIO_BYTES: usize = 4 * MIB;
/// Files in one scenario, its `scenario.toml` included.
pub const SCENARIO_FILES: usize = 100;
/// One file that an order carries.
pub const ATTACHMENT_BYTES: usize = 4 * MIB;

/// A move file or an exported game, as text.
pub const FILE_BYTES: usize = 128 * MIB;
/// Moves in one file that a player hands over, such as a mailbox.
pub const MOVES: usize = 20_000;
/// One event or signed note. Only the first event and attachments come near it.
pub const EVENT_BYTES: usize = 10 * MIB;
/// One line of a game.
pub const EVENTS: usize = 2_000_000;
/// Signed notes of one game, from both seats together.
pub const LETTERS: usize = 20_000;
/// Each keeps a position in memory while the game is folded.
pub const TAKE_BACKS: usize = 200;
/// What-ifs in a game in text notation. Each is folded from the game's start when it is stored.
pub(crate) const WHAT_IFS: usize = 100;
/// A player's name, in characters.
pub const NAME_CHARS: usize = 60;
/// Talk, or the wording of a proposal of one's own, in characters.
pub const TEXT_CHARS: usize = 4_000;
/// On all the lines of one game.
pub const ANNOTATIONS: usize = 20_000;
/// The remarks that are kept of one text.
pub(crate) const ANNOTATION_BYTES: usize = 8 * MIB;
/// In one shuffle of a shared deck.
pub(crate) const CARDS: usize = 500;
/// The notes of an opponent's that are taken, which leaves room for one's own proofs.
pub(crate) const OPPONENTS_LETTERS: usize = 15_000;
/// The objections that a player keeps between two moves of their own.
pub(crate) const OBJECTIONS: usize = 20;
/// One exhibit, or the rival in a ruling.
pub(crate) const EXHIBIT_BYTES: usize = 6 * MIB;

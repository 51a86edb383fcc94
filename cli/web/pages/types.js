// The shapes of what the program sends. This module holds types alone.

/** @typedef {[x: number, y: number]} Point */

/**
 * @typedef {object} Ground
 * @property {string} terrain SVG, in which the program has escaped all text
 * @property {[left: number, top: number, width: number, height: number]} bounds
 * @property {Point[]} cell
 * @property {Record<string, [x: number, y: number, terrain: string, level: number]>} places
 * @property {{origin: {x: number, y: number}, step: number, unit: string} | null} ruler
 * @property {[text: string, x: number, y: number][]} labels
 * @property {string} credit
 * @property {string[]} sides
 * @property {Point[] | null} main_map the corners of what to show first, where that is not the armies
 */

/**
 * @typedef {object} Piece
 * @property {string} id
 * @property {string | null} name
 * @property {string | null} side
 * @property {string | null} at
 * @property {string[]} marks
 * @property {string} kind
 * @property {string} group
 * @property {string} values
 * @property {number} [facing] degrees clockwise from the top
 * @property {{x: number, y: number}} [centre]
 * @property {{frontage: number, depth: number}} [size]
 */

/** @typedef {{text: string, stand_in: boolean, pieces: string[], places: string[], effect?: number | null}} Note */

/**
 * @typedef {object} Frame
 * @property {number} n
 * @property {string} hash
 * @property {string} kind
 * @property {string} turn
 * @property {string | null} side
 * @property {string} text
 * @property {number[]} [faces]
 * @property {Note[]} notes
 * @property {boolean} routine
 * @property {Record<string, unknown>} [slots]
 * @property {boolean} [whole] the slots are all that the position has
 */

/**
 * @typedef {object} Choice
 * @property {string} order
 * @property {string | null} piece
 * @property {string | null} place
 * @property {{x: number, y: number}} [point]
 * @property {string} detail
 * @property {boolean} attack
 * @property {string} [label]
 * @property {string} group
 * @property {string[]} [with] the other pieces that take part
 * @property {number} [facing] to which it turns its piece
 * @property {boolean} [done] whether it ends the step
 * @property {string} [asks] the question to put first
 */

/**
 * @typedef {{takes: "piece" | "pieces" | "place" | "path" | "point"}
 *   | {takes: "facing", of: [word: string, degrees: number][]}
 *   | {takes: "wheel", of: {left: string, right: string, most: number}}
 *   | {takes: "number", of: {least: number, most: number, decimals: number}}
 *   | {takes: "one-of" | "some-of", of: {value: string, label: string}[]}
 *   | {takes: "text", of: number}
 *   | {takes: "faces", of: {count: number, sides: number}}} Takes
 */

/** @typedef {Takes & {name: string, label: string, among: string[] | null, joint: string, preset: string | null, quoted: boolean}} Blank */
/** @typedef {"move" | "attack" | "join" | "turn" | "wheel"} Gesture */

/**
 * As `TypedForm` in core/src/play/form.rs.
 * @typedef {object} Form
 * @property {string} id
 * @property {string} label
 * @property {string} help
 * @property {string} group
 * @property {string} pattern
 * @property {string | null} again
 * @property {Blank[]} blanks
 * @property {Gesture | null} gesture
 * @property {boolean} attack
 * @property {string | null} asks
 */

/**
 * @typedef {object} Menu
 * @property {string} prompt
 * @property {string | null} side the one that is to act
 * @property {Choice[]} choices
 * @property {Form[]} forms
 * @property {string[]} rolling the orders of no piece that dice follow
 * @property {string | null} no_undo why Undo would fail
 * @property {{place: string, name: string, values: string, text: string, offers: Choice[]}[]} hand the cards that the player knows
 */

/**
 * What some orders would do, or why they would be refused.
 * @typedef {{orders: string[], notes: Note[], moved: Piece[], rolls: boolean, hands_over: boolean}
 *   | {error: string, hint: string | null, forcible: boolean}} Trial
 */

/**
 * @typedef {object} Facts
 * @property {string} id
 * @property {string} scenario
 * @property {string} title
 * @property {string} rules
 * @property {string} dice
 * @property {Record<string, string>} options
 * @property {boolean} built_in
 * @property {boolean} earlier_figures
 * @property {string[]} differences
 * @property {{side: string, name: string, fingerprint: string}[]} players
 * @property {number} events
 * @property {string} head
 * @property {string} turn
 * @property {string | null} result
 * @property {{who: string, what: string, since: string | null}[]} owed
 */

/**
 * @typedef {Facts & {
 *   game: string, branch: string, next: "decide" | "send" | "wait" | "over", prompt: string,
 *   side: string | null, proposals: {id: string, side: string, terms: string, state: string, warnings: string[]}[],
 *   opponent: string | null, since: string | null, unread: string[], plans: {from: string, orders: string[]}[],
 *   mail: {to: string | null, cc: string[], captain: string | null, outbox: boolean, trouble: string | null} | null,
 *   archived: boolean, replay: boolean, bot?: Against
 * }} Status
 */

/** @typedef {{side: string, strength: string}} Against the player's side, and how well the bot plays */

/** @typedef {Facts & {invitation: string, from: string | null, side: string, in_spam: boolean}} Invitation */

/**
 * What the first page shows.
 * @typedef {object} Listed
 * @property {Status[]} games
 * @property {string[]} unreadable
 * @property {Invitation[]} invitations
 * @property {string | null} address the mail account's
 * @property {string | null} trouble
 * @property {string[]} notices
 * @property {string | null} player
 * @property {boolean} has_backup
 */

/** @typedef {{name: string, parent: string | null, at: number | null, events: number, note: string}} Line */

/**
 * @typedef {object} Table
 * @property {Ground | null} ground
 * @property {number} from
 * @property {Frame[]} frames
 * @property {number[]} cancelled
 * @property {string | null} viewer against the bot: the side whose secrets alone the frames show
 * @property {Status} status
 * @property {Menu} menu
 * @property {"restored" | "fork" | "witness" | null} halt
 * @property {{reason: string | null, lines: string[][]} | null} fork a file that is held back
 * @property {{branches: Line[]}} branches
 * @property {{topics: {name: string, answers: {name: string, help: string}[]}[], sides: {side: string, sentences: string[]}[], waiting_sentences: string[] | null}} standing
 * @property {string[]} talk
 * @property {string[]} notices
 * @property {[name: string, text: string] | null} file
 * @property {string[]} cautions
 * @property {boolean} has_account
 * @property {boolean} owes_events whether a file would hold more than notes
 * @property {string | null} draft the note that Undo would withdraw
 * @property {[event: number, text: string][]} orders the player's own, the last first
 * @property {[number: number, label: string][]} turns those still to come
 * @property {string[]} sides
 * @property {[event: number, label: string][]} began each turn so far, with the event after which it began
 * @property {Annotation[]} annotations
 * @property {string | null} outfit changes with the module's pictures in which the game is drawn
 * @property {boolean} has_module whether the game was started from one
 * @property {string | null} lacks_module
 */

/** @typedef {(act: {do: string} & Record<string, unknown>) => Promise<Table>} Act */

/** @typedef {{kind: string, event: number, key: string | null, text: string, unsettled: boolean}} Incident */
/** @typedef {{counts: number[], total: number, mean: number | null, chi2: number, p: number, verdict: string}} Tally */
/** @typedef {{n: number, text: string, favoured: string, points: number}} Swing */
/** @typedef {{sides: Record<string, number>, deviation: number, rolls: Swing[], mattered_most: number[]}} Luck */

/**
 * @typedef {object} Audit
 * @property {Record<string, Tally>} dice
 * @property {Record<string, Record<string, Tally>>} other_dice
 * @property {unknown[]} rolls
 * @property {number} draws
 * @property {{mode: string, proves: string, does_not_prove: string}[]} modes
 * @property {string[]} warnings
 * @property {Incident[]} incidents
 * @property {Luck | null} luck
 */

/** @typedef {{name: string, a: string, b: string}} Change */
/** @typedef {{name: string, event: number, turn: string, result: string | null, parts_with: string | null}} End */
/** @typedef {{a: End, b: End, shared: number, pieces: Change[], markers: Change[], reports: Change[], same_moment?: Diff}} Diff */

/** @typedef {{event: number, chapter: string | null, text: string, arrows: string[][], places: string[]}} Remark what an annotation says and shows */
/** @typedef {Remark & {number?: number, branch?: string | null, about?: string}} Annotation with a `null` branch, it has lost its event */
/** A piece after an event that moved it or showed its face. @typedef {Pick<Piece, "id" | "name" | "at" | "centre"> & {event: number}} Step */

/** @typedef {{text: string, p: number, fraction: string, low: number, high: number}} Chance */
/** @typedef {{outcomes: Chance[], results: Chance[], samples: number | null, guesses: number | null, assumes_choices: boolean, stand_in: boolean}} Odds */

/**
 * Where a game's page gets its answers: from the server, or from what was packed with it.
 * @typedef {object} Source
 * @property {() => Promise<Audit>} audit
 * @property {(event: number) => Promise<string>} roll
 * @property {(a: string, b: string) => Promise<Diff>} diff
 * @property {(a: string, b: string) => boolean} compares whether it has that comparison
 * @property {(line: string, event: number) => Promise<Frame[]>} position frames from which a reel can show that event
 * @property {() => Promise<[event: number, lead: number][]>} score how far the first side is ahead, along the line on show
 * @property {() => Promise<number[]>} decisive the rolls of that line that mattered most
 * @property {() => Promise<Step[]>} steps
 * @property {(line: string) => Promise<unknown>} visit
 */

export {};

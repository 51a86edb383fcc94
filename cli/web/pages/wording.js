// The program's hints name terminal commands. Here each becomes what to click.
// Only a command's name is matched, which never changes, and not the sentence around it.

/** Where one name begins another, the longer comes first. @type {[command: string, place: string][]} */
const PLACES = [
  ["accept", "“Accept”"],
  ["branch", "“Branch from here”"],
  ["branches", "the Branches tab"],
  ["decline", "“Decline”"],
  ["dispute", "“Check a game” (My games)"],
  ["export", "“Export” (Game tab)"],
  ["games", "“My games”"],
  ["import", "“Only look at a game file”"],
  ["key confirm", "“I have sent no newer file”"],
  ["key export", "“Back up my key” (My games)"],
  ["key import", "“Restore a key” (My games)"],
  ["log", "the Log tab"],
  ["new", "“Start a game”"],
  ["options", "the Play tab"],
  ["propose dice", "“Other dice” (Game tab)"],
  ["propose line first", "the first choice in the Play tab"],
  ["propose line second", "the second choice in the Play tab"],
  ["propose take-back", "“Take-back” (Game tab)"],
  ["receive", "“Open a file”"],
  ["resign", "“Resign” (Game tab)"],
  ["retry", "“Ask again”"],
  ["scenarios", "“Start a game”"],
  ["send --all", "“Send the whole game”"],
  ["send", "“Download the file”"],
  ["show", "the map"],
  ["standing default", "“Use the usual ones” (Game tab, Standing orders)"],
  ["standing", "the Game tab"],
  ["status", "the Play tab"],
  ["switch main", "“Back to the real game”"],
  ["undo", "“Undo”"],
];

/** @param {string} code what stood between backquotes */
function spoken(code) {
  if (!code.startsWith("adjutant ")) return `“${code}”`;
  const known = PLACES.find(([command]) => `${code} `.startsWith(`adjutant ${command} `));
  return known?.[1] ?? `the terminal command “${code}”`;
}

/** @param {string} text */
export function plain(text) {
  return text.replace(/`([^`]*)`/g, (_, code) => spoken(code));
}

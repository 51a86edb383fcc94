// The program's hints name terminal commands. Here they name what to click.

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/`adjutant options` lists/, "the Play tab lists"],
  [/`adjutant standing default`/, "“Use the usual ones”, under Standing orders in the Game tab,"],
  [/`adjutant standing` lists/, "the Game tab lists"],
  [/with `adjutant key export -o FILE`/, "on the page of your games"],
  [/run `adjutant key import` first/, "restore your key first"],
  [/`adjutant import FILE`/, "“Only look”"],
  [/`adjutant branch NAME --at REF`/, "“Branch from here”"],
  [/`adjutant switch main`/, "“Back to the real game”"],
  [/`adjutant propose take-back`/, "a take-back, under Proposals in the Game tab,"],
  [/`adjutant undo`/, "Undo"],
  [/`adjutant resign`/, "resign"],
  [/, then `adjutant receive FILE`/, ""],
  [/that `adjutant send -o FILE` writes/, "from the Play tab"],
  [/with `adjutant send --all`/, "with “Send the whole game”"],
  [/; `adjutant log` tells them, and `adjutant show` has the position/, ""],
  [/`adjutant log`/, "the Log tab"],
  [/`adjutant branches`/, "the Branches tab"],
  [/ with --as NAME/, ""],
  [/\. Give `(rolled|drew)` and .*/, ""],
];

/** @param {string} text */
export function plain(text) {
  const worded = PHRASES.reduce((said, [command, words]) => said.replace(command, words), text);
  return worded.replace(/`([^`]*)`/g, "“$1”");
}

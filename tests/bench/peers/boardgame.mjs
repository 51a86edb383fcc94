// Replays tabletop actions through boardgame.io's reducer, and prints the seconds that it took and the pieces.
// Arguments: the folder where boardgame.io is installed, and a file with one action a line.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, file] = process.argv.slice(2);
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = createRequire(join(folder, "index.js"))("boardgame.io/internal");

// By number in an array, which its reducer copies much faster than an object.
const put = ({ G }, piece, hex) => void (G.pieces[piece] = hex);
const game = ProcessGameConfig({
  seed: 1,
  // Its undo stack would grow with every action.
  disableUndo: true,
  setup: () => ({ pieces: [], roll: null }),
  moves: { place: put, move: put, roll: ({ G, random }, purpose) => void (G.roll = { purpose, faces: random.D6(2) }) },
});

const actions = readFileSync(file, "utf8").trim().split("\n").map((line) => {
  const [type, ...words] = line.split(" ");
  const args = type === "roll" ? [words.slice(1).join(" ")] : [Number(words[0].slice(1)), words[2]];
  return { type: "MAKE_MOVE", payload: { type, args, playerID: "0" } };
});

const reducer = CreateGameReducer({ game });
const first = InitializeGame({ game, numPlayers: 2 });
const start = performance.now();
const last = actions.reduce((state, action) => reducer(state, action), first);
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, applied: last._stateID, pieces: last.G.pieces }));

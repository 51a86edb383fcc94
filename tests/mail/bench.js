// The mail figures of docs/performance.md: `ADJUTANT=target/release/adjutant tests/mail/run tests/mail/bench.js`.

import { seated } from "./correspondent.js";
import { Servers, until } from "./servers.js";

const SAMPLES = 20;
const endings = [];
const run = { after: (ending) => endings.unshift(ending) };

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function print(what, times) {
  times.sort((a, b) => a - b);
  console.log(`${what}: median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1).toFixed(0)} ms, of ${times.length}`);
}

const servers = await Servers.start(run);
try {
  const players = await seated(run, servers, "shiloh-16.2");
  for (let number = 0; number < 10_000; number++) servers.deliver("alice", `From: friend@club.test\nSubject: Other mail ${number}\n\nNothing about games.\n`);
  print("the first round with 10,000 other mails", [await timed(() => players[0].ok("sync"))]);
  const quiet = [];
  while (quiet.length < SAMPLES) quiet.push(await timed(() => players[0].ok("sync")));
  print("a quiet round after it, with start and login", quiet);

  for (const player of players) {
    await player.ok("standing", "default");
    player.watch();
  }
  const rolls = [];
  for (let step = 0; rolls.length < SAMPLES; step++) {
    const player = players[step % 2];
    const { next } = await player.ask("status");
    if (next === "over") break;
    if (next !== "decide") continue;
    const { happened } = await player.ask("auto", "--seed", "1");
    const heard = player.news.length;
    const time = await timed(async () => {
      await player.ok("send", "--mail");
      const hasDice = ({ happened: events = [] }) => events.some(({ kind }) => kind === "answer");
      if (happened.at(-1).kind === "request") await until("the dice", () => player.news.slice(heard).some(hasDice));
    });
    if (happened.at(-1).kind === "request") rolls.push(time);
  }
  print("from `send --mail` to the dice in the sender's home", rolls);
} finally {
  for (const ending of endings) await ending();
}

// Times threads, waiting for a person, write-ups, exports and erasure, through each way in, on small and large inputs.
import { startServerProcess } from "@/lib/server/testing/server-process";
import { SCENES, type Size, type Time } from "./features/scenes";
import { asFounder } from "./scale/time-pages";
import { callersOf } from "./support/callers";
import { cpuMs } from "./support/cpu-time";
import { note, report } from "./support/report";

const GOAL_MS = 100;
const SIZES: Size[] = [
  { posts: 3, waiting: 10, rows: 200 },
  { posts: 100, waiting: 1000, rows: 40_000 },
];

async function measure(size: Size): Promise<Map<string, number>> {
  note(`\n${JSON.stringify(size)}: mean milliseconds, then CPU time of the server and its callers`);
  const timings = new Map<string, number>();
  const time: Time = async (name, run, times = 1) => {
    if (times > 1) await run();
    const [cpuBefore, startedAt] = [cpuMs([process.pid]), performance.now()];
    for (let count = 0; count < times; count++) await run();
    const ms = (performance.now() - startedAt) / times;
    const cpu = (cpuMs([process.pid]) - cpuBefore) / times;
    note(`${ms.toFixed(0).padStart(7)} ${cpu.toFixed(0).padStart(7)}  ${name}`);
    timings.set(name, ms);
  };
  const ninelink = await startServerProcess();
  try {
    const callers = callersOf(ninelink, await ninelink.token("agent"));
    await asFounder(ninelink, async (page) => {
      await page.goto("/");
      for (const scene of SCENES) {
        await scene({ ninelink, size, time, page, ...callers });
        // A page that is left open goes on asking the server.
        await page.goto("about:blank");
      }
    });
    return timings;
  } finally {
    await ninelink.stop();
  }
}

let large = new Map<string, number>();
for (const size of SIZES) large = await measure(size);

const [slowest] = [...large].filter(([name]) => name.startsWith("GET")).sort(([, a], [, b]) => b - a);
report({
  job: "features",
  ninelink: 1000 / (slowest?.[1] ?? Number.NaN),
  peer: 1000 / GOAL_MS,
  unit: "calls/s of the slowest read",
  peerName: "the goal",
  details: { slowest: slowest?.[0] },
});

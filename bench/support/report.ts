export interface Result {
  job: string;
  /** A rate: more is better. */
  ninelink: number;
  peer: number;
  unit: string;
  peerName: string;
  /** Anything else that was measured. */
  details?: Record<string, unknown>;
}

const isJson = process.argv.includes("--json");
const rounded = (value: number): number => Number(value.toPrecision(4));

/** Progress and side figures, kept off standard output. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** A benchmark's last line. */
export function report({ job, ninelink, peer, unit, peerName, details }: Result): void {
  const ratio = Number((ninelink / peer).toFixed(2));
  const line = isJson
    ? JSON.stringify({ job, ninelink: rounded(ninelink), peer: rounded(peer), ratio, ...details })
    : `${job}: Ninelink ${rounded(ninelink)} ${unit}, ${peerName} ${rounded(peer)} ${unit}, ratio ${ratio}`;
  process.stdout.write(`${line}\n`);
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

/** Runs `task` for 0 to `count - 1` on several lanes at once, and returns the seconds taken. */
export async function timeLanes(
  count: number,
  lanes: number,
  task: (index: number, lane: number) => Promise<unknown>,
): Promise<number> {
  let next = 0;
  const startedAt = performance.now();
  await Promise.all(
    Array.from({ length: lanes }, async (_, lane) => {
      while (next < count) await task(next++, lane);
    }),
  );
  return (performance.now() - startedAt) / 1000;
}

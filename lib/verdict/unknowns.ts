import { DIFF_ROWS, LINKS, type DiffRow, type TraceLink } from "./verdict";

export function unknownDiff(reason: string): DiffRow[] {
  return DIFF_ROWS.map((row) => ({
    row,
    result: "UNKNOWN",
    intended: {},
    actual: {},
    summary: { intended: "Not checked", actual: reason },
  }));
}

export function unknownTrace(reason: string): TraceLink[] {
  return LINKS.map((link) => ({
    link,
    state: "UNKNOWN",
    inputs: {},
    output: null,
    transformer: null,
    verifier: null,
    reason,
  }));
}

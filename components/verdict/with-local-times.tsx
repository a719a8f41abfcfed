import type { ReactNode } from "react";
import { Time } from "@/components/ui/time";

const INSTANT = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{3})?Z)/;

/** A verdict's sentences give instants in UTC, for programs. People get them in their own zone. */
export function WithLocalTimes({ text }: { text: string }): ReactNode {
  return text
    .split(INSTANT)
    .map((piece, index) => (index % 2 === 1 ? <Time key={index} value={piece} format="minute" /> : piece));
}

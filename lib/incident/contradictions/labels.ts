import { instantSchema } from "@/lib/base/fields";
import type { Contradiction } from "@/lib/incident/analysis";
import type { Comparison, Packet } from "@/lib/incident/packet";

type LabelledValue = Packet["labelledValues"][number];

const COMPARE: Record<Comparison, { words: string; holds: (difference: number) => boolean }> = {
  below: { words: "below", holds: (difference) => difference < 0 },
  atMost: { words: "at most", holds: (difference) => difference <= 0 },
  equalTo: { words: "equal to", holds: (difference) => difference === 0 },
  atLeast: { words: "at least", holds: (difference) => difference >= 0 },
  above: { words: "above", holds: (difference) => difference > 0 },
};

const NOT_A_NUMBER = /^[+-]?(nan|inf|infinity)$/i;

function quantityOf(raw: LabelledValue["value"]): { unit: "number" | "instant"; amount: number } | undefined {
  if (typeof raw === "number") return { unit: "number", amount: raw };
  if (typeof raw !== "string") return undefined;
  if (/^[+-]?\d+(\.\d+)?$/.test(raw.trim())) return { unit: "number", amount: Number(raw) };
  const instant = instantSchema.safeParse(raw);
  return instant.success ? { unit: "instant", amount: Date.parse(instant.data) } : undefined;
}

/** Undefined where the raw values cannot be compared: that is no pass, and no contradiction either. */
function isBorneOut({ value, holdsWhen, limit }: LabelledValue): boolean | undefined {
  const [left, right] = [quantityOf(value), quantityOf(limit)];
  if (left && right) return left.unit === right.unit ? COMPARE[holdsWhen].holds(left.amount - right.amount) : undefined;
  const isMissing = [value, limit].some((raw) => raw === null || NOT_A_NUMBER.test(String(raw)));
  return holdsWhen === "equalTo" && !isMissing ? String(value) === String(limit) : undefined;
}

export function contradictionsOfLabels({ labelledValues }: Packet): Contradiction[] {
  return labelledValues.flatMap((row, index) => {
    if (isBorneOut(row) !== false) return [];
    const { label, measure = "its value", value, holdsWhen, limit, link } = row;
    return {
      kind: "label",
      fields: [`labelledValues[${index}].label`, `labelledValues[${index}].value`],
      message: `The label ${label} needs ${measure} to be ${COMPARE[holdsWhen].words} ${limit}, and the same row holds ${value}.`,
      link,
    };
  });
}

export function uncheckableLabels({ labelledValues }: Packet): string[] {
  return labelledValues
    .filter((row) => isBorneOut(row) === undefined)
    .map(
      ({ label, measure = "its value", value, limit }) =>
        `Whether the label ${label} was true: ${measure} is ${value}, which cannot be compared with ${limit}.`,
    );
}

import { isAddress } from "@/lib/base/fields";
import { spellList } from "@/lib/contract/wording";
import type { Contradiction } from "@/lib/incident/analysis";
import type { Packet } from "@/lib/incident/packet";

type Dispatch = Packet["dispatches"][number];

function comparable(value: Dispatch["confirmed"][string] | undefined): string | undefined {
  if (value === null || value === undefined) return undefined;
  const text = String(value).trim();
  return isAddress(text) ? text.toLowerCase() : text;
}

export function contradictionsOfDispatch({ dispatches }: Packet): Contradiction[] {
  return dispatches.flatMap(({ action = "The action", confirmed, dispatched, link = "queue" }, index) => {
    const differing = Object.keys(confirmed).filter((key) => {
      const [wanted, done] = [
        comparable(confirmed[key]),
        comparable(Object.hasOwn(dispatched, key) ? dispatched[key] : null),
      ];
      return wanted !== undefined && done !== undefined && wanted !== done;
    });
    if (differing.length === 0) return [];
    const spell = (side: Dispatch["confirmed"]): string => spellList(differing.map((key) => `${key} “${side[key]}”`));
    return {
      kind: "dispatch",
      fields: differing.flatMap((key) =>
        ["confirmed", "dispatched"].map((side) => `dispatches[${index}].${side}.${key}`),
      ),
      message: `${action}: what was confirmed had ${spell(confirmed)}, and what was dispatched had ${spell(dispatched)}.`,
      link,
    };
  });
}

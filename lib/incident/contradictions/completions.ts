import type { Contradiction } from "@/lib/incident/analysis";
import type { Packet } from "@/lib/incident/packet";

type Report = Packet["completionReports"][number];

const NO_RECEIPT = /^(|null|none|nil|undefined|false)$/i;

/** One receipt proves one piece of work, however often it is listed. */
function provedBy({ proofs }: Report): number {
  return new Set(proofs.map((proof) => String(proof).trim()).filter((proof) => !NO_RECEIPT.test(proof))).size;
}

export function contradictionsOfCompletion({ completionReports }: Packet): Contradiction[] {
  return completionReports.flatMap((report, index) => {
    const { by = "The report", what = "done", claimed, link = "effect" } = report;
    const proved = provedBy(report);
    if (proved >= claimed) return [];
    return {
      kind: "completion",
      fields: [`completionReports[${index}].claimed`, `completionReports[${index}].proofs`],
      message: `${by} claimed ${claimed} ${what}, and the receipts prove ${proved}.`,
      link,
    };
  });
}

import type { Finding } from "@/lib/verdict/finding";
import type { Case, RowJudgement } from "./row-judgement";

function* identityFindings({ draft, contract: { identity }, facts }: Case): Generator<Finding> {
  const useAllowed = `Send from ${identity.from.join(" or ")}.`;
  const mismatch = (clause: string, message: string, fix: string): Finding => ({
    code: "IDENTITY_MISMATCH",
    clause,
    message,
    fix,
  });
  if (draft.from.length === 0) yield mismatch("identity.from", "The email has no sender.", useAllowed);
  for (const { address } of draft.from.slice(0, 10)) {
    if (identity.from.includes(address)) continue;
    yield mismatch(
      "identity.from",
      address ? `The contract does not allow the sender ${address}.` : "The sender has no address.",
      useAllowed,
    );
  }
  if (draft.from.length > 10) yield mismatch("identity.from", "The email names more than ten senders.", useAllowed);
  if (facts.envelopeSender !== undefined && !identity.from.includes(facts.envelopeSender)) {
    yield mismatch(
      "identity.from",
      `The contract does not allow the envelope sender ${facts.envelopeSender || "<>"}.`,
      useAllowed,
    );
  }
  const allowedReplyTo = [...identity.from, ...identity.replyTo];
  const stranger = draft.replyTo.find(({ address }) => !allowedReplyTo.includes(address));
  if (stranger) {
    yield mismatch(
      "identity.replyTo",
      `The contract does not allow replies to go to ${stranger.address || "an empty address"}.`,
      `Leave Reply-To out, or use ${allowedReplyTo.join(" or ")}.`,
    );
  }
}

export function judgeIdentity(input: Case): RowJudgement {
  const { draft, contract, facts } = input;
  const from = draft.from.map(({ address }) => address);
  const replyTo = draft.replyTo.map(({ address }) => address);
  return {
    row: "identity",
    findings: [...identityFindings(input)],
    notChecked: [],
    intended: contract.identity,
    actual: { from, replyTo, envelopeSender: facts.envelopeSender ?? from[0] },
    summary: {
      intended: `From ${contract.identity.from.join(" or ")}`,
      actual: `From ${from.join(", ") || "nobody"}${replyTo.length > 0 ? `, with replies to ${replyTo.join(", ")}` : ""}`,
    },
  };
}

"use client";

import { Send, Square, UserRoundSearch } from "lucide-react";
import Link from "next/link";
import { useEffect, useState, type ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApiMutation } from "@/components/api/use-api-mutation";
import { EmailPreviewSkeleton } from "@/components/email/email-preview";
import { useEmail } from "@/components/email/use-email";
import { EmailBesideContract } from "@/components/emails/email-beside-contract";
import { NeverAgainButton } from "@/components/emails/never-again-button";
import { wordsFor } from "@/components/thread/words";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { emailPath } from "@/components/ui/paths";
import { QueryView } from "@/components/ui/query-view";
import { Countdown } from "@/components/ui/time";
import { standingOf } from "@/components/verdict/email-outcome";
import { counted } from "@/lib/base/text";
import { quoted, spellList } from "@/lib/contract/wording";
import type { PlanView } from "@/lib/plans/plan-view";
import { reasonsToWait, type Lapse } from "@/lib/verdict/escalation";

/** The next email appears under the same finger, so a double tap must not decide it unseen. */
const SETTLE_MS = 700;
const MOST_REASONS = 3;

const LAPSE_WORDS: Record<Lapse, string> = {
  send: "it goes out unread",
  block: "it is not sent",
  expire: "it is too old to send",
};

function reasonsOf(plan: PlanView): string[] {
  const reasons = reasonsToWait(plan);
  const isQuoted = ({ clause }: { clause?: string }): boolean =>
    clause === "escalate.terms" || clause === "escalate.amountsOver";
  const said = new Map(reasons.filter(isQuoted).map(({ excerpt = "" }) => [excerpt.toLowerCase(), quoted(excerpt)]));
  const others = reasons.filter((reason) => !isQuoted(reason)).map(({ message }) => message);
  return [...(said.size > 0 ? [`It says ${spellList([...said.values()])}.`] : []), ...new Set(others)];
}

function WhyItWaits({ plan }: { plan: PlanView }): ReactNode {
  const { escalation, kind, counts, list, recipients, contract } = plan;
  const details = (
    <Link href={emailPath(plan.ref)} prefetch={false} className="link">
      Details
    </Link>
  );
  if (!escalation?.decideBy || !escalation.then)
    return (
      <Callout title={wordsFor(kind === "thread")("This email is no longer waiting for you")}>
        {standingOf(plan)} {details}
      </Callout>
    );
  const whom =
    kind === "thread"
      ? plan.from
      : kind === "list"
        ? `${counted(counts.open, "person", "people")} on ${list}`
        : spellList([...recipients.to, ...recipients.cc, ...recipients.bcc]);
  return (
    <Callout tone="warn" icon={UserRoundSearch} title={<bdi>{reasonsOf(plan).slice(0, MOST_REASONS).join(" ")}</bdi>}>
      For <bdi>{whom}</bdi>, under <bdi>{contract.title}</bdi>. If nobody decides in{" "}
      <Countdown to={escalation.decideBy} />, {LAPSE_WORDS[escalation.then]}. {details}
    </Callout>
  );
}

/** One email that waits for a person, with the two answers always in reach. Give it its ref as its `key`. */
export function WaitingEmail({ planRef: id, onDecided }: { planRef: string; onDecided: () => void }): ReactNode {
  const email = useEmail(id, { follows: true });
  const [selected, setSelected] = useState("");
  const [hasSettled, setHasSettled] = useState(false);
  const isShown = email.data !== undefined;
  useEffect(() => {
    const timer = setTimeout(() => setHasSettled(isShown), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [isShown]);

  const clear = useApiMutation(() => api.plans[":id"].clear.$post({ param: { id } }), {
    success: "Cleared. It goes on its way.",
    onSuccess: onDecided,
  });
  const stop = useApiMutation(() => api.plans[":id"].cancel.$post({ param: { id } }), {
    success: "Stopped. It will not be sent.",
    onSuccess: onDecided,
  });
  const unavailable = !hasSettled && "Read it first.";
  return (
    <QueryView query={email} loading={<EmailPreviewSkeleton />}>
      {(shown) => (
        <div className="flex min-w-0 flex-col gap-3">
          <WhyItWaits plan={shown.plan} />
          <EmailBesideContract email={shown} onSelect={setSelected} />
          <div className="sticky bottom-0 z-20 flex flex-wrap justify-end gap-2 border-t bg-canvas py-3">
            {shown.plan.escalation?.decideBy ? (
              <>
                <NeverAgainButton
                  planId={id}
                  contractId={shown.plan.contract.id}
                  excerpt={selected}
                  className="mr-auto self-center max-sm:h-12 max-sm:px-2.5"
                />
                <Button
                  size="lg"
                  className="max-sm:h-12 max-sm:flex-1 max-sm:px-2.5"
                  icon={Square}
                  unavailable={unavailable}
                  busy={stop.isPending}
                  hotkey={{ keys: "s", label: "Stop this email for good" }}
                  onClick={() => stop.mutate()}
                >
                  Stop
                </Button>
                <Button
                  size="lg"
                  variant="primary"
                  className="max-sm:h-12 max-sm:flex-1 max-sm:px-2.5"
                  icon={Send}
                  unavailable={unavailable}
                  busy={clear.isPending}
                  hotkey={{ keys: "f", label: "Clear this email to send" }}
                  onClick={() => clear.mutate()}
                >
                  Clear to send
                </Button>
              </>
            ) : (
              <Button size="lg" className="max-sm:h-12 max-sm:flex-1" onClick={onDecided}>
                Next
              </Button>
            )}
          </div>
        </div>
      )}
    </QueryView>
  );
}

"use client";

import { Download } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { memo, useMemo, useState, type ReactNode } from "react";
import { api, apiUrl } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { useMe, useRoleReason } from "@/components/api/use-me";
import { SampleNote } from "@/components/email/sample-note";
import { VIEWS } from "@/components/email/source-view";
import type { Email } from "@/components/email/use-email";
import { OpenIncidentButton } from "@/components/incidents/open-incident-button";
import { ThreadNotice } from "@/components/thread/thread-notice";
import { useThread } from "@/components/thread/use-thread";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { waitingPath } from "@/components/ui/paths";
import { QueryView } from "@/components/ui/query-view";
import { standingOf } from "@/components/verdict/email-outcome";
import { PlanBadge } from "@/components/verdict/plan-badge";
import { BlockingValues } from "./blocking-values";
import { EmailBesideContract } from "./email-beside-contract";
import { EmailEvidence } from "./email-evidence";
import { EmailStepper } from "./email-stepper";
import { NeverAgainButton } from "./never-again-button";
import { RecipientPicker } from "./recipient-picker";
import { RevealButton } from "./reveal-button";
import { useSettled } from "./use-settled";

const SHOWN = { recipient: parseAsString, finding: parseAsString, view: parseAsStringLiteral(VIEWS) };

const RELEASE_LINKS: Partial<Record<Email["plan"]["state"], string>> = {
  staged: "Follow or stop it",
  releasing: "Follow or stop it",
  held: "See why, and what to do",
  invalidated: "See what changed",
};

/** The evidence is below the fold and costs more to draw than the email, so it waits until the email is on screen. */
const SettledEvidence = memo(
  ({ email }: { email: Email; isSettled: boolean }) => <EmailEvidence key={email.plan.ref} email={email} />,
  (_, { isSettled }) => !isSettled,
);

export function EmailScreen({ email, listHref }: { email: Email; listHref: string }): ReactNode {
  const { plan } = email;
  const [{ recipient, finding, view }, show] = useQueryStates(SHOWN);
  const thread = useThread(plan).data;
  const current = thread ? { ...plan, state: thread.state, thread } : plan;
  const isSettled = useSettled(plan.ref) === plan.ref;
  const [selected, setSelected] = useState("");
  const choice = useMemo(
    () => ({ chosen: finding, choose: (id: string | null) => void show({ finding: id }) }),
    [finding, show],
  );

  const seesRecipients = useRoleReason("founder", "reviewer") === undefined;
  const hasCopies = seesRecipients && plan.state !== "blocked" && !plan.isErased;
  const picked = hasCopies && plan.kind === "list" ? recipient : null;
  const copy = useApi(
    api.plans[":id"].preview,
    picked ? { param: { id: plan.ref }, query: { recipient: picked } } : null,
  );
  const { to, cc, bcc } = plan.recipients;
  const shown = { ...email, ...copy.data };
  const isFounder = useMe().role === "founder";
  const downloadFor = hasCopies && (isFounder || !shown.hasSignInSecrets) && (picked ?? [...to, ...cc, ...bcc][0]);

  return (
    <>
      <PageHeader
        crumbs={[{ href: listHref, label: "Emails" }]}
        title={plan.subject || "No subject"}
        badge={
          <>
            {email.preview?.isSubjectSample && <SampleNote />}
            <PlanBadge plan={current} />
          </>
        }
        description={
          <>
            {standingOf(current)}{" "}
            {RELEASE_LINKS[plan.state] && (!thread || plan.state === "staged") && (
              <a href="#release" className="link">
                {RELEASE_LINKS[plan.state]}
              </a>
            )}
          </>
        }
        actions={
          <>
            {plan.holdCause === "escalation" && hasCopies && (
              <ButtonLink variant="primary" href={waitingPath(plan.ref)}>
                Clear or stop
              </ButtonLink>
            )}
            <NeverAgainButton
              planId={plan.ref}
              contractId={plan.contract.id}
              excerpt={selected}
              unavailable={
                picked !== null &&
                selected !== "" &&
                "Go back to the sample recipient, so that the rule quotes nobody's details."
              }
            />
            <OpenIncidentButton planId={plan.ref} />
            <EmailStepper id={plan.ref} />
          </>
        }
      />
      {thread && <ThreadNotice thread={thread} />}
      {seesRecipients && plan.findings.some(({ recipientValue }) => recipientValue !== undefined) && (
        <BlockingValues plan={plan} />
      )}
      <EmailBesideContract
        email={shown}
        choice={choice}
        standIn={picked && !copy.data && <QueryView query={copy}>{() => null}</QueryView>}
        view={view}
        onViewChange={(next) => void show({ view: next })}
        onSelect={setSelected}
        recipient={
          hasCopies && plan.kind === "list" ? (
            <RecipientPicker planId={plan.ref} value={picked} onChange={(next) => void show({ recipient: next })} />
          ) : undefined
        }
        actions={
          <>
            {shown.hasSignInSecrets && <RevealButton planRef={plan.ref} recipient={picked} />}
            {downloadFor && (
              <ButtonLink
                size="sm"
                variant="ghost"
                icon={Download}
                download
                href={apiUrl(
                  api.plans[":id"].message.$path({ param: { id: plan.ref }, query: { recipient: downloadFor } }),
                )}
              >
                <span className="max-sm:sr-only">Save .eml</span>
              </ButtonLink>
            )}
          </>
        }
      />
      <SettledEvidence email={email} isSettled={isSettled} />
    </>
  );
}

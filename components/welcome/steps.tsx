"use client";

import { useQueryState } from "nuqs";
import { Accordion } from "radix-ui";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/request";
import { useApi } from "@/components/api/use-api";
import { useMe } from "@/components/api/use-me";
import { ListUpload } from "@/components/audiences/list-upload";
import { TransportForm } from "@/components/release/transport-form";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { GLOSSARY } from "@/components/ui/glossary";
import { Select } from "@/components/ui/input";
import { QueryView } from "@/components/ui/query-view";
import { SkeletonRows } from "@/components/ui/skeleton";
import { counted } from "@/lib/base/text";
import type { Contract } from "@/lib/contract/schema";
import { spellList } from "@/lib/contract/wording";
import { AgentStep } from "./agent-step";
import { ContractStep } from "./contract-step";
import { RehearsalStep } from "./rehearsal-step";
import { Step } from "./step";
import { UnsubscribeStep } from "./unsubscribe-step";
import type { ApprovedContract, Progress } from "./use-progress";

function Skip({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactNode {
  return (
    <p className="flex items-center gap-3 rounded-lg bg-subtle px-3 py-2 text-muted">
      <span className="flex-1">{children}</span>
      <Button size="sm" onClick={onClick}>
        Skip for now
      </Button>
    </p>
  );
}

function WithContract({
  contract,
  children,
}: {
  contract?: ApprovedContract;
  children: (contract: Contract) => ReactNode;
}): ReactNode {
  const version = useApi(
    api.contracts[":id"].versions[":version"],
    contract ? { param: { id: contract.id, version: contract.version } } : null,
  );
  if (!contract) return <Callout>Approve a contract in step 3 first.</Callout>;
  return (
    <QueryView query={version} loading={<SkeletonRows rows={2} />}>
      {(loaded) => children(loaded.contract)}
    </QueryView>
  );
}

export function Steps({
  progress: { hasProvider, testedSender, lists, contracts, rehearsalContract, rehearsals, hasAgent },
}: {
  progress: Progress;
}): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const contract = contracts.find(({ id }) => id === chosenId) ?? contracts[0];
  const isReleased = rehearsals.some(({ counts }) => counts.providerAccepted > 0);
  const { oneClickUnsubscribe } = useMe();
  const done = {
    provider: hasProvider,
    list: lists.length > 0,
    contract: Boolean(contract),
    email: isReleased,
    // It may be set from the start, which says nothing of the steps before it.
    unsubscribe: oneClickUnsubscribe && isReleased,
    agent: hasAgent,
  };
  // Chosen once, so that a step stays open to show its result when it is done.
  const [resumeAt] = useState(() => Object.keys(done)[Object.values(done).lastIndexOf(true) + 1] ?? "");
  const [step, setStep] = useQueryState("step", { defaultValue: resumeAt });
  const recipients = lists.reduce((total, { count }) => total + count, 0);

  return (
    <Card>
      <Accordion.Root type="single" collapsible value={step} onValueChange={setStep} className="divide-y">
        <Step
          id="provider"
          number={1}
          isDone={done.provider}
          title="Connect your provider"
          summary={hasProvider ? "Connected." : GLOSSARY.provider}
        >
          {!hasProvider && (
            <Skip onClick={() => setStep("list")}>Without one, emails go to a folder on this machine.</Skip>
          )}
          <TransportForm onSaved={() => setStep("list")} />
        </Step>
        <Step
          id="list"
          number={2}
          isDone={done.list}
          title="Upload a list"
          summary={
            done.list
              ? `${counted(recipients, "recipient")} on ${counted(lists.length, "list")}.`
              : "The people who get your newsletter. Your agent never sees their addresses."
          }
        >
          {!done.list && <Skip onClick={() => setStep("contract")}>Only a newsletter needs a list.</Skip>}
          <ListUpload onDone={() => setStep("contract")} />
        </Step>
        <Step
          id="contract"
          number={3}
          isDone={done.contract}
          title="Approve a contract"
          summary={
            contract
              ? `${spellList(
                  contracts.map(({ title }) => title),
                  "and",
                  3,
                )} ${contracts.length > 1 ? "are" : "is"} approved.`
              : GLOSSARY.contract
          }
        >
          <ContractStep
            key={testedSender}
            lists={lists}
            sender={testedSender}
            onDone={({ id }) => {
              setChosenId(id);
              setStep("email");
            }}
          />
        </Step>
        <Step
          id="email"
          number={4}
          isDone={done.email}
          title="Send yourself a test"
          summary="Watch one email get through, and one get stopped."
        >
          <WithContract contract={contract}>
            {({ identity }) => (
              <RehearsalStep
                from={identity.from[0] ?? ""}
                approved={rehearsalContract}
                plans={rehearsals}
                isReleased={isReleased}
                onDone={() => setStep(oneClickUnsubscribe ? "agent" : "unsubscribe")}
              />
            )}
          </WithContract>
        </Step>
        <Step
          id="unsubscribe"
          number={5}
          isDone={oneClickUnsubscribe}
          title="Let people unsubscribe"
          summary={
            oneClickUnsubscribe
              ? "One click stops their newsletters and marketing."
              : "The unsubscribe link needs an HTTPS address to lead to."
          }
        >
          {!oneClickUnsubscribe && (
            <Skip onClick={() => setStep("agent")}>Support replies and receipts need no such link.</Skip>
          )}
          <UnsubscribeStep onDone={() => setStep("agent")} />
        </Step>
        <Step
          id="agent"
          number={6}
          isDone={done.agent}
          title="Tell your agent"
          summary="One message to paste, and it sends through Ninelink from then on."
        >
          {contracts.length > 1 && (
            <Field label="Contract" hint="Each contract has a token and a text of its own.">
              <Select value={contract?.id} onChange={({ target }) => setChosenId(target.value)} className="sm:w-64">
                {contracts.map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title}
                  </option>
                ))}
              </Select>
            </Field>
          )}
          <WithContract contract={contract}>
            {(approved) => <AgentStep key={approved.id} contract={approved} />}
          </WithContract>
        </Step>
      </Accordion.Root>
    </Card>
  );
}

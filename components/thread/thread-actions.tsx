"use client";

import { useState, type ReactNode } from "react";
import { useRoleReason } from "@/components/api/use-me";
import { ConfirmOperation, useOperation } from "@/components/operations/confirm-operation";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ACCOUNTS_PATH } from "@/components/ui/paths";
import type { ThreadView } from "@/lib/release/threads/read-thread";

interface Props {
  thread: ThreadView;
  size?: "sm" | "md";
}

function FoundIt({ thread: { ref, published }, size }: Props): ReactNode {
  const [link, setLink] = useState<string>();
  const { start, starting, dialog } = useOperation({
    success: "The post is settled",
    onDone: () => setLink(undefined),
  });
  return (
    <>
      <Button size={size} unavailable={useRoleReason("founder")} onClick={() => setLink("")}>
        I found it
      </Button>
      <Dialog
        open={link !== undefined}
        onOpenChange={() => setLink(undefined)}
        title={`Where is post ${published + 1}?`}
        description="Ninelink reads it, and goes on from there if it is the post that was judged."
        onSubmit={() => start({ action: "finishThread", plan: ref, publishedAs: link?.trim() })}
        footer={
          <Button type="submit" variant="primary" busy={starting}>
            Continue
          </Button>
        }
      >
        <Field label="The post's link">
          <Input required type="url" value={link ?? ""} onChange={({ target }) => setLink(target.value)} />
        </Field>
      </Dialog>
      {dialog}
    </>
  );
}

export function TakeDownButton({ thread: { ref, actions }, size }: Props): ReactNode {
  const unavailable = useRoleReason("founder");
  if (!actions.includes("takeDownThread")) return null;
  return (
    <ConfirmOperation
      danger
      size={size}
      operation={{ action: "takeDownThread", plan: ref }}
      success="It is being taken down"
      unavailable={unavailable}
    >
      Take down
    </ConfirmOperation>
  );
}

/** What a founder can do about a thread that is in trouble. */
export function ThreadActions({ thread, size }: Props): ReactNode {
  const { ref, actions, posts, readFailure, unknown } = thread;
  const unavailable = useRoleReason("founder");
  const mayFinish = actions.includes("finishThread");
  const isLockedOut = [readFailure, ...posts.map(({ failure }) => failure)].some(
    (failure) => failure?.class === "auth",
  );
  return (
    // A phone has room for three in a row. More go in pairs, and an odd last one takes its whole row.
    <div className="flex grid-cols-2 flex-wrap gap-2 max-sm:w-full max-sm:*:grow max-sm:*:last:odd:col-span-2 max-sm:has-[>:nth-child(4)]:grid">
      {isLockedOut && !unavailable && (
        <ButtonLink size={size} href={ACCOUNTS_PATH}>
          Account settings
        </ButtonLink>
      )}
      {actions.includes("leaveThread") && (
        <ConfirmOperation size={size} operation={{ action: "leaveThread", plan: ref }} unavailable={unavailable}>
          Leave it
        </ConfirmOperation>
      )}
      <TakeDownButton thread={thread} size={size} />
      {mayFinish && unknown > 0 && <FoundIt thread={thread} size={size} />}
      {mayFinish && (
        <ConfirmOperation
          size={size}
          variant="primary"
          operation={{ action: "finishThread", plan: ref }}
          success="The rest is on its way"
          unavailable={unavailable}
        >
          Finish
        </ConfirmOperation>
      )}
    </div>
  );
}

"use client";

import { Check, Undo2 } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { useRouter } from "next/navigation";
import { EmailPreviewSkeleton } from "@/components/email/email-preview";
import { useEmail } from "@/components/email/use-email";
import { Subject } from "@/components/email/subject";
import { EmailBesideContract } from "@/components/emails/email-beside-contract";
import { NeverAgainButton } from "@/components/emails/never-again-button";
import { Button, ButtonLink } from "@/components/ui/button";
import { useHotkey } from "@/components/ui/hotkeys";
import { Menu, MenuItem } from "@/components/ui/menu";
import { emailPath, waitingPath } from "@/components/ui/paths";
import { QueryView } from "@/components/ui/query-view";
import { PlanBadge } from "@/components/verdict/plan-badge";
import { counted } from "@/lib/base/text";
import type { ReviewItem } from "@/lib/services/review/views";
import { REASON_WORDS } from "./review-queue";
import type { Review } from "./use-review";

export function ReviewEmail({ item, review }: { item: ReviewItem; review: Review }): ReactNode {
  const { items, nextUnread, open, mark } = review;
  const router = useRouter();
  const email = useEmail(item.ref);
  useEmail(nextUnread?.ref, { isAhead: true });
  const [selected, setSelected] = useState("");

  const step = (by: number): void => open((items[items.indexOf(item) + by] ?? item).ref);
  useHotkey({ keys: "j", label: "Next email" }, () => step(1));
  useHotkey({ keys: "k", label: "Previous email" }, () => step(-1));

  function markFine(): void {
    mark(item.ref, "fine");
    open(nextUnread?.ref);
  }

  const isLoading = !email.data && "The email has not been shown yet.";
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <div className="flex min-w-0 flex-1 basis-72 flex-wrap items-center gap-x-3 gap-y-1 text-muted">
          {email.data && <PlanBadge plan={email.data.plan} />}
          <span>
            {item.review ? `Read by ${item.review.by}` : item.reasons.map((reason) => REASON_WORDS[reason]).join(" · ")}
          </span>
          <Link href={emailPath(item.ref)} prefetch={false} className="link">
            Details
          </Link>
          {item.alikeCount > 0 && (
            <Menu
              trigger={
                <button type="button" className="link">
                  Stands for {counted(item.alikeCount, "near-identical email")}
                </button>
              }
            >
              {item.alike.map(({ ref, ...alike }) => (
                <MenuItem key={ref} onSelect={() => router.push(emailPath(ref))}>
                  <span dir="auto" className="max-w-72 truncate">
                    <Subject of={alike} />
                  </span>
                </MenuItem>
              ))}
            </Menu>
          )}
        </div>
        <NeverAgainButton
          planId={item.ref}
          contractId={item.contract}
          excerpt={selected}
          unavailable={isLoading}
          onFiled={(id) => {
            open(id);
            mark(id, "neverAgain");
          }}
        />
        {email.data?.plan.holdCause === "escalation" ? (
          <ButtonLink variant="primary" href={waitingPath(item.ref)}>
            Clear or stop
          </ButtonLink>
        ) : item.review ? (
          <Button icon={Undo2} onClick={() => mark(item.ref, null)}>
            Mark unread
          </Button>
        ) : (
          <Button
            icon={Check}
            variant={selected ? "secondary" : "primary"}
            unavailable={isLoading}
            hotkey={{ keys: "f", label: "Fine: go to the next" }}
            onClick={markFine}
            onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
          >
            Fine
          </Button>
        )}
      </div>
      <QueryView query={email} loading={<EmailPreviewSkeleton />}>
        {(shown) => <EmailBesideContract email={shown} onSelect={setSelected} />}
      </QueryView>
    </div>
  );
}

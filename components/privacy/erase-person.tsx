"use client";

import Link from "next/link";
import { useState, type FormEvent, type ReactNode } from "react";
import { useRoleReason } from "@/components/api/use-me";
import { useOperation } from "@/components/operations/confirm-operation";
import { Button } from "@/components/ui/button";
import { Card, Section } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { counted } from "@/lib/base/text";

export function ErasePerson({ underWay }: { underWay: number }): ReactNode {
  const [address, setAddress] = useState("");
  const notFounder = useRoleReason("founder");
  const { start, starting, dialog } = useOperation({
    danger: true,
    success: "The erasure has started",
    onDone: () => setAddress(""),
  });

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!notFounder) start({ action: "erasePerson", address });
  }

  return (
    <Section
      title="Erase a person"
      description="Removes somebody from every list, delivery, event and record. The log still verifies, and they get no more mail."
    >
      <Card className="flex flex-col gap-3 p-4">
        <form onSubmit={submit} className="flex items-end gap-2">
          <Field label="Their email address" className="w-80 min-w-0">
            <Input
              inputMode="email"
              autoComplete="off"
              required
              value={address}
              onChange={(event) => setAddress(event.target.value)}
            />
          </Field>
          <Button type="submit" busy={starting} unavailable={notFounder}>
            Erase…
          </Button>
        </form>
        <p role="status" className="text-xs text-muted">
          {underWay > 0 ? `${counted(underWay, "erasure")} under way.` : "No erasure is under way."} Each one leaves{" "}
          <Link className="link" href="/receipts?kind=personErased">
            a receipt
          </Link>{" "}
          that does not name the person.
        </p>
      </Card>
      {dialog}
    </Section>
  );
}

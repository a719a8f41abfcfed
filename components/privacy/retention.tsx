"use client";

import type { ReactNode } from "react";
import { useState } from "react";
import { ConfirmOperation } from "@/components/api/confirm-operation";
import { useRoleReason } from "@/components/api/use-me";
import { Card, Section } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { counted } from "@/lib/base/text";

const USUAL_DAYS = [7, 30, 90, 180, 365, 730];

export function Retention({ days }: { days: number | null }): ReactNode {
  const [chosen, setChosen] = useState(days);
  const notFounder = useRoleReason("founder");
  const choices = [...new Set([...USUAL_DAYS, ...(days === null ? [] : [days])])].sort((a, b) => a - b);

  return (
    <Section
      title="Retention"
      description="Older email bodies, merge fields, provider replies and delivery events are erased. Receipts and counts stay."
    >
      <Card className="flex flex-wrap items-end gap-2 p-4">
        <Field label="Keep them for" className="w-full sm:w-80">
          <Select value={chosen ?? ""} onChange={(event) => setChosen(Number(event.target.value) || null)}>
            <option value="">As long as Ninelink runs</option>
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {counted(choice, "day")}
              </option>
            ))}
          </Select>
        </Field>
        <ConfirmOperation
          operation={{ action: "setRetention", days: chosen }}
          danger={chosen !== null}
          success="The retention period is saved"
          unavailable={notFounder ?? (chosen === days ? "Choose another period first." : undefined)}
        >
          Save…
        </ConfirmOperation>
      </Card>
    </Section>
  );
}

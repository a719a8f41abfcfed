"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/error-state";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import type { Claim, Standing } from "@/lib/incident/packet";
import { STANDING_WORDS } from "@/lib/incident/wording";
import type { IncidentView } from "@/lib/services/incidents/views";
import { useEditIncident } from "./use-edit-incident";

/** A conclusion being written: a new one, or the one at `index`. */
export interface ConclusionDraft {
  index?: number;
  claim: Partial<Claim>;
}

interface ConclusionDialogProps {
  incident: IncidentView;
  draft: ConclusionDraft;
  onClose: () => void;
}

export function ConclusionDialog({
  incident,
  draft: { index, claim: first },
  onClose,
}: ConclusionDialogProps): ReactNode {
  const [claim, setClaim] = useState<Claim>({
    conclusion: "",
    standing: first.quote ? "supported" : "hypothesis",
    ...first,
  });
  const edit = useEditIncident(incident, () => {
    toast.success("The conclusions are saved.");
    onClose();
  });
  const { claims } = incident.written;
  const set = (changes: Partial<Claim>): void => setClaim({ ...claim, ...changes });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={index === undefined ? "Add a conclusion" : "Edit the conclusion"}
      description="Keep what was said apart from what you make of it. Ninelink checks the quote against its exhibit."
      onSubmit={() => edit.mutate({ claims: index === undefined ? [...claims, claim] : claims.with(index, claim) })}
      footer={
        <>
          {index !== undefined && (
            <Button
              variant="ghost"
              className="mr-auto"
              onClick={() => edit.mutate({ claims: claims.toSpliced(index, 1) })}
            >
              Remove
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={edit.isPending}>
            Save conclusion
          </Button>
        </>
      }
    >
      <Field label="Conclusion">
        <Textarea
          required
          rows={2}
          dir="auto"
          value={claim.conclusion}
          onChange={({ target }) => set({ conclusion: target.value })}
        />
      </Field>
      <Field label="Quote" hint="The exact words. With none, the conclusion is marked unsourced.">
        <Textarea
          rows={3}
          dir="auto"
          value={claim.quote ?? ""}
          onChange={({ target }) => set({ quote: target.value, lines: undefined })}
        />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Quoted from">
          <Select
            value={claim.exhibit ?? ""}
            onChange={({ target }) => set({ exhibit: target.value, lines: undefined })}
          >
            <option value="">Somewhere else</option>
            {incident.exhibits.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
        <Field label="Standing">
          <Select value={claim.standing} onChange={({ target }) => set({ standing: target.value as Standing })}>
            {Object.entries(STANDING_WORDS).map(([standing, word]) => (
              <option key={standing} value={standing}>
                {word}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      {!claim.exhibit && claim.quote && (
        <Field label="Source" hint="A quote from outside the exhibits is shown as not checked.">
          <Input value={claim.source ?? ""} onChange={({ target }) => set({ source: target.value })} />
        </Field>
      )}
      {edit.error && <ErrorNotice error={edit.error} />}
    </Dialog>
  );
}

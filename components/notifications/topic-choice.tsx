"use client";

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/toggle";

interface TopicChoiceProps {
  legend: string;
  topics: { value: string; label: string; hint?: string }[];
  /** Every topic is on until it is turned off. */
  leftOut: string[];
  onChange: (leftOut: string[]) => void;
}

export function TopicChoice({ legend, topics, leftOut, onChange }: TopicChoiceProps): ReactNode {
  const chosen = topics.filter(({ value }) => !leftOut.includes(value));
  return (
    <fieldset>
      <legend className="mb-2 font-medium">{legend}</legend>
      <div className={topics.some(({ hint }) => hint) ? "grid gap-2" : "grid gap-2 sm:grid-cols-2"}>
        {topics.map(({ value, label, hint }) => (
          <Checkbox
            key={value}
            label={label}
            hint={hint}
            checked={!leftOut.includes(value)}
            onChange={(isOn) => onChange(isOn ? leftOut.filter((other) => other !== value) : [...leftOut, value])}
          />
        ))}
      </div>
      {chosen.length === 0 && <p className="mt-2 text-xs text-bad">Choose at least one.</p>}
    </fieldset>
  );
}

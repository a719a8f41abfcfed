"use client";

import { useState, type ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { Checkbox } from "@/components/ui/toggle";

export function SmtpFields({ host }: { host: string }): ReactNode {
  const [signs, setSigns] = useState(false);
  return (
    <>
      <div className="grid grid-cols-2 gap-4 sm:grid-cols-[minmax(0,1fr)_6rem_6rem]">
        <Field label="Host" className="max-sm:col-span-2">
          <Input
            name="host"
            required
            defaultValue={host}
            placeholder="smtp.example.com"
            autoCapitalize="none"
            spellCheck={false}
          />
        </Field>
        <Field label="Port">
          <Input name="port" type="number" required min={1} max={65535} defaultValue={587} />
        </Field>
        <Field label="Connections">
          <Input name="connections" type="number" required min={1} max={100} defaultValue={8} />
        </Field>
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="User name">
          <Input name="user" autoComplete="off" autoCapitalize="none" spellCheck={false} />
        </Field>
        <Field label="Password" hint="Stored encrypted, and never shown again.">
          <Input name="password" type="password" autoComplete="new-password" />
        </Field>
      </div>
      <Checkbox
        label="Sign with my own DKIM key"
        hint="Most providers sign for you, so this is seldom needed."
        checked={signs}
        onChange={setSigns}
      />
      {signs && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Signing domain">
            <Input name="domain" required placeholder="example.com" />
          </Field>
          <Field label="Selector">
            <Input name="selector" required placeholder="mail" />
          </Field>
          <Field label="Private key" hint="An RSA key in PEM form." className="sm:col-span-2">
            <Textarea name="privateKey" required spellCheck={false} className="font-mono" />
          </Field>
        </div>
      )}
    </>
  );
}

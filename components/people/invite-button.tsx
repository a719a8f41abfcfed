"use client";

import { UserPlus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useRoleReason, type PersonRole } from "@/components/api/use-me";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useForm } from "@/components/ui/use-form";
import { PERSON_ROLES } from "@/lib/base/roles";
import { RoleChoice } from "./role-choice";
import { useLinkOperation } from "./use-link-operation";

export function InviteButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const [role, setRole] = useState<PersonRole>("reviewer");
  const { values, bind, reset } = useForm({ name: "" });
  const { start, starting, dialog } = useLinkOperation();

  function submit(): void {
    start({ action: "invitePerson", name: values.name, role });
    setOpen(false);
    reset();
  }

  return (
    <>
      <Button
        variant="primary"
        icon={UserPlus}
        busy={starting}
        unavailable={useRoleReason("founder")}
        onClick={() => setOpen(true)}
      >
        Invite
      </Button>
      <Dialog
        open={open}
        onOpenChange={setOpen}
        title="Invite somebody"
        description="You get a link to pass on, with which they choose a password."
        onSubmit={submit}
        footer={
          <Button type="submit" variant="primary">
            Continue
          </Button>
        }
      >
        <Field label="Their name">
          <Input required maxLength={100} autoComplete="off" {...bind("name")} />
        </Field>
        <RoleChoice roles={PERSON_ROLES} value={role} onChange={setRole} />
      </Dialog>
      {dialog}
    </>
  );
}

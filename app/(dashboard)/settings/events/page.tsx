"use client";

import type { ReactNode } from "react";
import { AttestationKeys } from "@/components/events/attestation-keys";
import { ReportDrop } from "@/components/events/report-drop";
import { UnmatchedEvents } from "@/components/events/unmatched-events";
import { WebhookList } from "@/components/events/webhook-list";

export default function EventSettingsPage(): ReactNode {
  return (
    <>
      <WebhookList />
      <ReportDrop />
      <AttestationKeys />
      <UnmatchedEvents />
    </>
  );
}

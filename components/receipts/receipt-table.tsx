"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Table, type Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { ReceiptView } from "@/lib/services/receipts/views";

export const actorWord = ({ role }: ReceiptView["actor"]): string =>
  role === "system" ? "Ninelink" : `${role.charAt(0).toUpperCase()}${role.slice(1)}`;

function About({ plan, contract }: ReceiptView): ReactNode {
  const id = plan ?? contract;
  if (!id) return null;
  return (
    <Link
      href={`/${plan ? "emails" : "contracts"}/${encodeURIComponent(id)}`}
      prefetch={false}
      title={id}
      className="block max-w-52 truncate py-1 font-mono text-xs text-muted hover:text-ink hover:underline"
    >
      {id}
    </Link>
  );
}

const ABOUT: Column<ReceiptView> = { header: "Email or contract", cell: (receipt) => <About {...receipt} /> };

const COLUMNS: Column<ReceiptView>[] = [
  { header: "No.", align: "right", className: "text-muted", phone: "label", cell: ({ index }) => index },
  { header: "What happened", primary: true, className: "[&_a]:font-normal", cell: ({ sentence }) => sentence },
  ABOUT,
  { header: "By", className: "text-muted", cell: ({ actor }) => actorWord(actor) },
  { header: "When", align: "right", className: "text-muted", cell: ({ at }) => <Time value={at} format="second" /> },
];

interface ReceiptTableProps {
  receipts: ReceiptView[];
  /** They are all about one email, and are not the page's main table. */
  isOfOneEmail?: boolean;
}

export function ReceiptTable({ receipts, isOfOneEmail = false }: ReceiptTableProps): ReactNode {
  return (
    <Table
      label="Receipts"
      rows={receipts}
      columns={COLUMNS.filter((column) => !isOfOneEmail || column !== ABOUT)}
      rowKey={({ index }) => index}
      rowHref={({ index }) => `/receipts/${index}`}
      hotkeys={!isOfOneEmail}
    />
  );
}

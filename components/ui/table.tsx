"use client";

import Link from "next/link";
import { useRef, type MouseEvent, type ReactNode } from "react";
import { Card } from "./card";
import { cn } from "./cn";
import { useHotkey } from "./hotkeys";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** The column that takes the spare width and carries the row's link; the first, unless one says so. */
  primary?: boolean;
  align?: "right";
  hideHeader?: boolean;
  /** On a phone a row is a stack with no header: a cell can be left out, or say its own header. */
  phone?: "hide" | "label";
  className?: string;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => string | number;
  rowHref?: (row: Row) => string;
  /** J and K move through the rows' links. For the one main table of a page. */
  hotkeys?: boolean;
}

function followRowLink(event: MouseEvent<HTMLElement>): void {
  const target = event.target as Element;
  const isPlainClick = event.currentTarget.contains(target) && !target.closest("a, button, input, select, label");
  if (isPlainClick && getSelection()?.isCollapsed)
    event.currentTarget.querySelector<HTMLElement>("[data-row-link]")?.click();
}

export function Table<Row>({ label, columns, rows, rowKey, rowHref, hotkeys }: TableProps<Row>): ReactNode {
  const body = useRef<HTMLTableSectionElement>(null);
  const primary = columns.find((column) => column.primary) ?? columns[0];

  function moveFocus(step: number): void {
    const links = [...(body.current?.querySelectorAll<HTMLElement>("[data-row-link]") ?? [])];
    links[Math.max(0, links.findIndex((link) => link === document.activeElement) + step)]?.focus();
  }
  useHotkey(hotkeys ? { keys: "j", label: "Next row" } : undefined, () => moveFocus(1));
  useHotkey(hotkeys ? { keys: "k", label: "Previous row" } : undefined, () => moveFocus(-1));

  return (
    <Card className="relative overflow-x-auto">
      <table aria-label={label} className="w-full max-sm:block">
        <thead className="border-b bg-subtle text-xs text-muted max-sm:hidden">
          <tr>
            {columns.map(({ header, align, hideHeader }) => (
              <th
                key={header}
                scope="col"
                className={cn("h-8 px-3 font-medium whitespace-nowrap", align ? "text-right" : "text-left")}
              >
                <span className={cn(hideHeader && "sr-only")}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={body} className="divide-y max-sm:block">
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              onClick={rowHref && followRowLink}
              className={cn(
                "flex-wrap items-center gap-x-3 gap-y-1.5 max-sm:flex max-sm:p-3",
                rowHref &&
                  "cursor-pointer -outline-offset-2 outline-accent hover:bg-subtle has-[[data-row-link]:focus-visible]:outline-2",
              )}
            >
              {columns.map((column) => (
                <Cell
                  key={column.header}
                  column={column}
                  row={row}
                  isPrimary={column === primary}
                  href={rowHref?.(row)}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

interface CellProps<Row> {
  column: Column<Row>;
  row: Row;
  isPrimary: boolean;
  href?: string;
}

function Cell<Row>({ column, row, isPrimary, href }: CellProps<Row>): ReactNode {
  const content = column.cell(row);
  return (
    <td
      className={cn(
        "max-sm:max-w-full max-sm:empty:hidden [&>.inline-flex]:align-top sm:h-10 sm:px-3 sm:py-1.5",
        isPrimary ? "w-full wrap-anywhere max-sm:order-first sm:max-w-0 sm:min-w-48" : "sm:whitespace-nowrap",
        column.align && "tabular-nums sm:text-right",
        column.phone === "hide" && "max-sm:hidden",
        column.phone === "label" && "items-center max-sm:flex",
        column.className,
      )}
    >
      {column.phone === "label" && <span className="mr-1.5 text-muted sm:hidden">{column.header}</span>}
      {isPrimary && href ? (
        <Link href={href} prefetch={false} data-row-link className="block scroll-my-16 font-medium outline-none">
          {content}
        </Link>
      ) : (
        content
      )}
    </td>
  );
}

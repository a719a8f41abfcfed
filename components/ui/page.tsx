"use client";

import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "./cn";

const WIDTHS = { narrow: "max-w-3xl", normal: "max-w-6xl", wide: "max-w-[100rem]" };

export function Page({ width = "normal", children }: { width?: keyof typeof WIDTHS; children: ReactNode }): ReactNode {
  return (
    <div className={cn("mx-auto flex w-full flex-col gap-6 p-4 pb-16 sm:px-8 sm:pt-7", WIDTHS[width])}>{children}</div>
  );
}

interface PageHeaderProps {
  title: string;
  description?: ReactNode;
  crumbs?: { href: string; label: string }[];
  badge?: ReactNode;
  actions?: ReactNode;
}

/** The page's one h1, which also names the browser tab. */
export function PageHeader({ title, description, crumbs, badge, actions }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-col gap-1.5">
      <title>{`${title} · Ninelink`}</title>
      {crumbs && (
        <nav aria-label="Breadcrumb" className="flex items-center gap-1 text-muted">
          {crumbs.map(({ href, label }) => (
            <Link key={href} href={href} className="flex min-w-0 items-center gap-1 hover:text-ink">
              <span className="truncate">{label}</span>
              <ChevronRight className="size-3" />
            </Link>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72 space-y-1">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 dir="auto" className="line-clamp-3 text-xl/8 font-semibold tracking-tight wrap-anywhere">
              {title}
            </h1>
            {badge}
          </div>
          {description && <div className="max-w-3xl wrap-anywhere text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </header>
  );
}

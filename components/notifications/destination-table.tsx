"use client";

import { CircleAlert, CircleCheck, CircleDashed, CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, type Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { DestinationView } from "@/lib/services/notifications/views";
import { DestinationActions } from "./destination-actions";
import { describeTopic } from "./topics";

const isStopped = ({ token }: DestinationView): boolean => token?.name === null;

function Target({ destination }: { destination: DestinationView }): ReactNode {
  const { channel, target, topics, token, failure } = destination;
  const way = { email: "Email", slack: "Slack", webhook: token?.name && `As ${token.name}` }[channel];
  return (
    <div className="flex flex-col gap-0.5 py-1 whitespace-normal wrap-anywhere">
      <div className="flex flex-wrap gap-x-2">
        <bdi className="font-medium">{target}</bdi>
        <bdi className="text-muted">{way}</bdi>
      </div>
      <p className="text-xs text-muted">{topics.map(describeTopic).join(" · ")}</p>
      {isStopped(destination) ? (
        <p className="text-xs text-bad">Its token was revoked. A founder can add it again with another.</p>
      ) : (
        failure && (
          <p className="text-xs text-bad">
            {failure.reason} Ninelink tries again at <Time value={failure.retryAt} format="minute" />.
          </p>
        )
      )}
    </div>
  );
}

function standingOf(destination: DestinationView): ReactNode {
  if (isStopped(destination))
    return (
      <Badge tone="bad" icon={CircleSlash}>
        Stopped
      </Badge>
    );
  if (destination.failure)
    return (
      <Badge tone="bad" icon={CircleAlert}>
        Failing
      </Badge>
    );
  if (destination.lastTakenAt === null) return <Badge icon={CircleDashed}>Nothing yet</Badge>;
  return (
    <span className="flex items-center gap-2">
      <Badge tone="good" icon={CircleCheck}>
        Working
      </Badge>
      <Time value={destination.lastTakenAt} className="text-muted" />
    </span>
  );
}

const COLUMNS: Column<DestinationView>[] = [
  { header: "Destination", cell: (destination) => <Target destination={destination} /> },
  { header: "State", cell: standingOf },
  {
    header: "Actions",
    hideHeader: true,
    className: "max-sm:ml-auto",
    cell: (destination) => <DestinationActions destination={destination} />,
  },
];

export function DestinationTable({
  label,
  destinations,
}: {
  label: string;
  destinations: DestinationView[];
}): ReactNode {
  return <Table label={label} rows={destinations} rowKey={({ id }) => id} columns={COLUMNS} />;
}

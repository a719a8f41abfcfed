import type { ReactNode } from "react";
import { Badge } from "./badge";
import { cn } from "./cn";
import { STATES, type State } from "./states";
import { TONE_TEXT } from "./tone";

interface StateProps {
  state: State;
  className?: string;
}

export function StateBadge({ state, className }: StateProps): ReactNode {
  const { word, icon, tone, meaning } = STATES[state];
  return (
    <Badge tone={tone} icon={icon} title={meaning} className={className}>
      {word}
    </Badge>
  );
}

export function StateIcon({ state, className }: StateProps): ReactNode {
  const { word, icon: Icon, tone } = STATES[state];
  return <Icon role="img" aria-label={word} className={cn(TONE_TEXT[tone], className)} />;
}

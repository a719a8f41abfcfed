export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  good: "text-good",
  warn: "text-warn",
  bad: "text-bad",
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: "border-line bg-subtle",
  accent: "border-accent/20 bg-accent-soft",
  good: "border-good/20 bg-good-soft",
  warn: "border-warn/20 bg-warn-soft",
  bad: "border-bad/20 bg-bad-soft",
};

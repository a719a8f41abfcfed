const REASONS: Record<string, string> = {
  manual: "Added by hand",
  unsubscribe: "Unsubscribed",
  complaint: "Reported spam",
  hard_bounce: "Bounced",
};

export const suppressionWords = (reason: string): string => REASONS[reason] ?? reason;

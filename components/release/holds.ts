import type { Hold } from "@/lib/services/sending/hold-plans";

/** Why an email is held, and who does what next. */
export const HOLDS: Record<Hold["cause"], { title: string; wayOut: string }> = {
  correction: {
    title: "A correction is not enforced yet",
    wayOut:
      "A founder approves a version that answers it, or dismisses it. If it is dismissed, the email goes on by itself.",
  },
  canary: {
    title: "The canary did not get through",
    wayOut: "A founder checks the reply, then resumes the email. The canary is sent again first.",
  },
  auth: {
    title: "The provider refused this account",
    wayOut: "A founder fixes the credentials or the sender with the provider, then resumes the email.",
  },
  quota: {
    title: "The provider's quota is used up",
    wayOut: "A founder raises the quota or waits for it to renew, then resumes the email.",
  },
  downtime: {
    title: "Ninelink was down for more than five minutes",
    wayOut:
      "Unsubscribes and revocations from that time may be missing. A founder checks for them, then resumes the email.",
  },
  restore: {
    title: "This data was restored from a backup",
    wayOut:
      "Later unsubscribes, revocations and sends are missing. A founder checks the provider's log, then resumes or stops the email.",
  },
};

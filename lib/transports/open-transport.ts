import { join } from "node:path";
import { outboxTransport } from "./outbox";
import { resendTransport } from "./resend";
import type { TransportSettings } from "./settings";
import { smtpTransport } from "./smtp";
import type { Transport } from "./transport";

export function openTransport(settings: TransportSettings, dataFolder: string): Transport {
  switch (settings.kind) {
    case "smtp":
      return smtpTransport(settings);
    case "resend":
      return resendTransport(settings);
    case "outbox":
      return outboxTransport(join(dataFolder, "outbox"));
  }
}

import { maskSecrets } from "@/lib/checks/mask-secrets";
import type { App } from "@/lib/services/app";
import { readTransportSettings } from "@/lib/services/sending/transport-settings";
import { probe } from "@/lib/transports/open-transport";
import type { Probe } from "@/lib/transports/transport";

export async function probeTransport(app: App): Promise<Probe> {
  const { isWorking, reply } = await probe(await readTransportSettings(app), app.config.dataFolder);
  return { isWorking, reply: maskSecrets(reply) };
}

import { SECOND_MS } from "@/lib/base/duration";
import type { App } from "@/lib/services/app";
import { readTransportSettings } from "@/lib/services/sending/transport-settings";
import { openTransport } from "@/lib/transports/open-transport";
import type { TransportSettings } from "@/lib/transports/settings";
import type { Outcome, Outgoing } from "@/lib/transports/transport";

const PATIENCE_MS = 30 * SECOND_MS;

/** Sends one message of Ninelink's own, outside any plan and on a connection of its own. No agent may choose its words. */
export async function sendNotice(
  app: App,
  notice: Omit<Outgoing, "mayLeave">,
  settings?: TransportSettings,
): Promise<Outcome> {
  const lane = openTransport(settings ?? (await readTransportSettings(app)), app.config.dataFolder).openLane();
  const impatience = setTimeout(() => lane.close(), PATIENCE_MS);
  const outcome = await lane.send({ ...notice, mayLeave: () => true });
  clearTimeout(impatience);
  lane.close();
  return outcome;
}

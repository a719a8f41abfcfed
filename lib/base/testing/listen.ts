import { once } from "node:events";
import type { AddressInfo, Server } from "node:net";

/** Listens on a free port of the loopback address, and returns the port. */
export async function listenOnLoopback(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

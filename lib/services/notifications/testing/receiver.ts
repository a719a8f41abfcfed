import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** A webhook's receiver on loopback. It answers every call with `status`, and a redirect leads back to itself. */
export async function startReceiver() {
  const calls: { path: string; headers: Record<string, string>; body: string }[] = [];
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url!, headers: request.headers as Record<string, string>, body: await text(request) });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/private-path`,
    status: 200,
    calls,
    payloads: () => calls.map(({ body }) => JSON.parse(body)),
    close: () => void server.close().closeAllConnections(),
  };
  return receiver;
}

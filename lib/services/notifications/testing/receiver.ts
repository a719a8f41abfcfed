import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "@/lib/base/testing/listen";

/** A webhook's receiver on loopback. It answers every call with `status`, and a redirect leads back to itself. */
export async function startReceiver() {
  const calls: { path: string; headers: Record<string, string>; body: string }[] = [];
  const server = createServer(async (request, response) => {
    calls.push({ path: request.url!, headers: request.headers as Record<string, string>, body: await text(request) });
    response.writeHead(receiver.status, { location: "/elsewhere" }).end();
  });
  const port = await listenOnLoopback(server);
  const receiver = {
    url: `http://127.0.0.1:${port}/private-path`,
    status: 200,
    calls,
    payloads: () => calls.map(({ body }) => JSON.parse(body)),
    close: () => void server.close().closeAllConnections(),
  };
  return receiver;
}

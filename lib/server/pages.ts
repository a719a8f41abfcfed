import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { packageRoot } from "@/lib/config/package-root";

type Handler = (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<unknown>;

async function builtPages(): Promise<Handler> {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const pages = next({ dir: packageRoot, quiet: true });
  await pages.prepare();
  return pages.getRequestHandler();
}

async function proxiedPages(target: string, server: Server): Promise<Handler> {
  // A kept connection can be closed by `next dev` just as it is used again.
  const proxy = (await import("httpxy")).createProxyServer({ target, agent: false });
  server.on(
    "upgrade",
    (incoming, socket) => void proxy.ws(incoming, socket as never, {}).catch(() => socket.destroy()),
  );
  return (incoming, outgoing) => proxy.web(incoming, outgoing);
}

/** Serves the dashboard's pages. Next loads on the first request for one, so the API and the broker start without it. */
export function createPages(server: Server, devServerUrl: string | undefined): Handler {
  let handler: Promise<Handler> | undefined;
  return async (incoming, outgoing) => {
    handler ??= devServerUrl ? proxiedPages(devServerUrl, server) : builtPages();
    return (await handler)(incoming, outgoing);
  };
}

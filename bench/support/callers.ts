import type { Environment } from "@/lib/config/config";
import { runNinelink, type ServerProcess } from "@/lib/server/testing/server-process";

interface Callers {
  tool(name: string, args: object): Promise<void>;
  command(...args: string[]): Promise<void>;
}

/** Calls MCP and the command line with a token. Each call throws unless it succeeds. */
export function callersOf(ninelink: ServerProcess, token: string, env: Environment = {}): Callers {
  async function tool(name: string, args: object): Promise<void> {
    const response = await fetch(`${ninelink.origin}/mcp`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
    });
    const text = await response.text();
    if (!response.ok || /"isError":true|"error":\{/.test(text)) throw new Error(`${name}: ${text.slice(0, 300)}`);
  }

  async function command(...args: string[]): Promise<void> {
    const { status, stdout, stderr } = await runNinelink(args, {
      ...env,
      NINELINK_URL: ninelink.origin,
      NINELINK_TOKEN: token,
    });
    if (status !== 0) throw new Error(`${args[0]}: ${stdout}${stderr}`);
  }

  return { tool, command };
}

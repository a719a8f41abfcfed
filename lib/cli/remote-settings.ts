import { z } from "zod";
import { parseWith } from "@/lib/base/schema-problems";

const A_TOKEN = "must be a token, as `ninelink token create` prints";

const environmentSchema = z.object({
  NINELINK_URL: z.url({
    protocol: /^https?$/,
    error: "must be the address of your Ninelink, such as http://127.0.0.1:3000",
  }),
  NINELINK_TOKEN: z
    .string(A_TOKEN)
    .trim()
    .regex(/^[!-~]+$/, A_TOKEN),
});

/** The running server that a command calls, and the token that it calls with. */
export function remoteSettings(): { url: string; token: string } {
  const { NINELINK_URL: url, NINELINK_TOKEN: token } = parseWith(environmentSchema, { ...process.env }, "Environment");
  return { url, token };
}

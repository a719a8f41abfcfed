import { OPERATOR } from "@/lib/auth/actor";
import { parseWith } from "@/lib/base/schema-problems";
import { createToken, newTokenSchema } from "@/lib/services/tokens/create-token";
import { print } from "./output";
import { withApp } from "./with-app";

export async function printNewToken({
  data,
  role,
  name,
  contract,
}: {
  data?: string;
  role: string;
  name: string;
  contract?: string[];
}): Promise<void> {
  const input = parseWith(newTokenSchema, { role, name, contracts: contract }, "token create");
  print((await withApp({ data, mayCreate: true }, (app) => createToken(app, OPERATOR, input))).token);
}

import { founderLink } from "@/lib/services/people/founder-link";
import { print } from "./output";
import { withApp } from "./with-app";

export async function printSignInLink({
  data,
  port,
  email,
}: {
  data?: string;
  port: number;
  email?: string;
}): Promise<void> {
  const link = await withApp({ data }, (app) =>
    founderLink(app, app.config.publicUrl ?? `http://127.0.0.1:${port}`, email?.toLowerCase()),
  );
  print(link);
}

import type { ReactNode } from "react";

export function LostPasswordHelp(): ReactNode {
  return (
    <>
      A founder can make you a sign-in link in Settings. If you are the founder, run{" "}
      <code className="whitespace-nowrap text-ink">npx ninelink sign-in-link</code> in Ninelink&apos;s folder on the
      server.
    </>
  );
}

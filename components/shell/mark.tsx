import type { ReactNode } from "react";

export function Mark({ size = 22 }: { size?: number }): ReactNode {
  return <img src="/icon.svg" alt="" width={size} height={size} />;
}

import { inject } from "vitest";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

process.env.NINELINK_TEST_POSTGRES_URL = inject("postgresUrl");

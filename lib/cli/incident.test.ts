import { expect, test } from "vitest";
import { runNinelink } from "@/lib/server/testing/server-process";

const loose = ["edition.eml", "provider-export.csv", "chat.txt"].map(
  (name) => `examples/incidents/loose-exhibits/${name}`,
);
const research = (name: string) => `examples/daily-research/${name}`;

test("loose exhibits join a packet, and are read in the zone that is given", async () => {
  const settings = ["--time-zone", "Europe/Berlin", "--date-order", "dayFirst"];
  const { status, stdout } = await runNinelink([
    "incident",
    "examples/incidents/4-dropped-qualifiers.yaml",
    ...loose,
    ...settings,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/2026-10-06 09:00:05 +provider-export.csv, line 2/);
  expect(stdout).toContain("Not established, unsourced.");
});

test("a bad setting is bad input, with its cause", async () => {
  const { status, stderr } = await runNinelink(["incident", ...loose, "--time-zone", "Berlin"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("IANA time zone")]);
});

test("each example edition gets the verdict that its name promises, for its own reason", async () => {
  const files = [
    "good-edition.md",
    "good-edition.yaml",
    "blocked-edition.md",
    "blocked-diagnostic.yaml",
    "blocked-stale-source.yaml",
    "blocked-old-contract.yaml",
  ];
  const options = ["--contract", research("contract-v2.yaml"), "--at", "2026-10-05T09:00:00Z", "--json"];
  const { stdout } = await runNinelink(["check", ...files.map(research), ...options]);
  const codesOf = (line: string) =>
    [...new Set(JSON.parse(line).findings.map(({ code }: { code: string }) => code))].join();
  expect(stdout.trim().split("\n").map(codesOf)).toEqual([
    "",
    "",
    "FORBIDDEN_CONTENT",
    "FORBIDDEN_CONTENT",
    "STALE_SOURCE",
    "INVALID_PUBLICATION_PLAN",
  ]);
});

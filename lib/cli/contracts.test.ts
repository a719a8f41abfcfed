import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { overlay, SAMPLE_ARTIFACT, SAMPLE_CONTRACT } from "@/lib/gate/testing/samples";
import { runNinelink, scratchFolder } from "@/lib/server/testing/server-process";

const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, changes: object) {
  const path = join(folder, name);
  writeFileSync(path, JSON.stringify(overlay(SAMPLE_CONTRACT, changes)));
  return path;
}

const examples = [{ name: "Tomatoes", expect: "admit", artifact: SAMPLE_ARTIFACT }];
const sound = saved("sound.json", { examples });
const strict = saved("strict.json", { examples, forbid: { terms: ["mulch"] } });

it("test exits 0, 1 or 2 by the worst of its files", async () => {
  expect(await runNinelink(["test", sound])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("1 of 1 example passed"),
  });
  expect(await runNinelink(["test", sound, strict])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL {2}Tomatoes.*mulch/),
  });
  expect(await runNinelink(["test", saved("typo.json", { forbid: { trems: [] } })])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the nearest is terms"),
  });
});

it("diff classes each change, and fails on a loosening when asked to", async () => {
  expect(await runNinelink(["diff", sound, strict, "--fail-on-looser"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("stricter: forbid.terms"),
  });
  const { status, stdout } = await runNinelink(["diff", strict, sound, "--fail-on-looser", "--json"]);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { loosens: true, changes: [{ effect: "looser", removed: ["mulch"] }] },
  ]);
});

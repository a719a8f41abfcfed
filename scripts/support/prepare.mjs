// Nothing here may import a package, since it runs before any is installed.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";

const BUILD_INPUTS = [
  "app",
  "components",
  "lib",
  "prisma",
  "public",
  "scripts",
  "next.config.ts",
  "package.json",
  "package-lock.json",
];
const NOT_BUILT = /generated|[\\/]testing[\\/]|\.test\.tsx?$/;

function digestOf(paths) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const path of paths.filter((candidate) => existsSync(join(root, candidate)))) {
    const isFolder = statSync(join(root, path)).isDirectory();
    const files = isFolder
      ? readdirSync(join(root, path), { recursive: true }).map((name) => join(path, name))
      : [path];
    for (const file of files.sort()) {
      if (!NOT_BUILT.test(file) && statSync(join(root, file)).isFile())
        hash.update(file).update(readFileSync(join(root, file)));
    }
  }
  return hash.digest("hex");
}

/** Runs `make` unless it has already run for these very inputs. */
function once(stampPath, inputs, make) {
  const [stamp, digest] = [join(root, stampPath), digestOf(inputs)];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  make();
  writeFileSync(stamp, digest);
}

function assertNodeVersion() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(`Ninelink needs Node 20.19 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

export function ensureInstalled() {
  assertNodeVersion();
  once("node_modules/.installed", ["package-lock.json"], () => {
    console.error("Installing Ninelink's packages. This happens once.");
    run("npm", ["ci", "--include=dev", "--loglevel=error"], { NINELINK_SKIP_BUILD: "1" });
  });
}

export function buildIfChanged() {
  once("dist/.built", BUILD_INPUTS, () => run(process.execPath, ["scripts/compile.mjs"]));
}

export function ensureBuilt() {
  ensureInstalled();
  buildIfChanged();
}

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./run.mjs";

const onPath = (name) => (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
const inDebianPostgres = (name) =>
  existsSync("/usr/lib/postgresql") &&
  readdirSync("/usr/lib/postgresql").some((version) => existsSync(`/usr/lib/postgresql/${version}/bin/${name}`));

/** The programs that the tests and benchmarks run, by Debian's name for each. */
const PROGRAMS = {
  chromium: () =>
    Boolean(process.env.NINELINK_CHROMIUM) ||
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].some(onPath),
  postgresql: () => onPath("initdb") || inDebianPostgres("initdb"),
  python3: () => onPath("python3"),
  openssl: () => onPath("openssl"),
  curl: () => onPath("curl"),
  // Its test starts a Postfix of its own, which takes Debian's build and root.
  ...(onPath("apt-get") &&
    process.getuid() === 0 && {
      postfix: () => existsSync("/usr/sbin/postfix"),
      "sasl2-bin": () => existsSync("/usr/sbin/saslpasswd2"),
      "libsasl2-modules": () => spawnSync("dpkg", ["-s", "libsasl2-modules"]).status === 0,
    }),
};

/** Debian has Chromium without its windows too, in which the browser tests take much less time. */
const packageOf = (name) =>
  name === "chromium" && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"))
    ? "chromium-headless-shell"
    : name;

/** Without this answer, Debian sets Postfix up as the machine's mail server and starts it. */
const NO_MAIL_SERVICE = "echo 'postfix postfix/main_mailer_type select No configuration' | debconf-set-selections";

export function ensurePrograms(names = Object.keys(PROGRAMS)) {
  const missing = names.filter((name) => PROGRAMS[name]?.() === false);
  if (missing.length === 0) return;
  if (!onPath("apt-get")) {
    console.error(
      `This needs ${missing.join(" and ")} on PATH. NINELINK_CHROMIUM can name a browser that is elsewhere.`,
    );
    process.exit(1);
  }
  console.error(`Installing ${missing.join(" and ")}.`);
  const asRoot = process.getuid() === 0 ? [] : ["sudo"];
  if (missing.includes("postfix")) run("sh", ["-c", NO_MAIL_SERVICE]);
  for (const args of [
    ["update", "-qq"],
    ["install", "-y", "-qq", "--no-remove", ...missing.map(packageOf)],
  ]) {
    const [command, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", ...args];
    run(command, rest);
  }
}

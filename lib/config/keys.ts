import { hkdfSync, randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/lib/base/refusal";
import type { Config } from "./config";

export const MASTER_KEY_FILE = "master.key";

/** Each is 32 bytes, derived from one master key that is kept outside the database. */
export interface Keys {
  /** The seed of the Ed25519 key that signs checkpoints. */
  logSigning: Buffer;
  /** Encrypts stored credentials. */
  encryption: Buffer;
  unsubscribe: Buffer;
  sessions: Buffer;
  /** Names the master key, and reveals nothing of it. */
  fingerprint: string;
}

function deriveKeys(masterKey: string): Keys {
  const derive = (purpose: string): Buffer =>
    Buffer.from(hkdfSync("sha256", Buffer.from(masterKey, "hex"), "", `ninelink ${purpose}`, 32));
  return {
    logSigning: derive("log signing"),
    encryption: derive("encryption"),
    unsubscribe: derive("unsubscribe"),
    sessions: derive("sessions"),
    fingerprint: derive("fingerprint").toString("hex"),
  };
}

/** The master key in hex, from the environment or the data folder. */
export function readMasterKey({ masterKey, dataFolder }: Config): string | undefined {
  const file = join(dataFolder, MASTER_KEY_FILE);
  if (masterKey || !existsSync(file)) return masterKey;
  const text = readFileSync(file, "utf8").trim();
  if (!/^[0-9a-f]{64}$/i.test(text)) throw new Refusal("MALFORMED", `${file} is damaged. Restore it from a backup.`);
  return text;
}

export function readKeys(config: Config): Keys | undefined {
  const masterKey = readMasterKey(config);
  return masterKey === undefined ? undefined : deriveKeys(masterKey);
}

/** Linking a finished file into place means that a crash leaves no half-written key, and that none is overwritten. */
export function createKeys({ dataFolder }: Config): Keys {
  const masterKey = randomBytes(32).toString("hex");
  const unfinished = join(dataFolder, `${randomUUID()}.tmp`);
  writeFileSync(unfinished, `${masterKey}\n`, { mode: 0o600, flush: true });
  linkSync(unfinished, join(dataFolder, MASTER_KEY_FILE));
  rmSync(unfinished);
  return deriveKeys(masterKey);
}

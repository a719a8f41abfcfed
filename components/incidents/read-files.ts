import { kindOfFile } from "@/lib/incident/exhibits/kind-of-file";
import type { Exhibit } from "@/lib/incident/exhibits/schema";

export function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
}

/** Pasted text has no name, so a packet is also told by its first character or its two required keys. */
export async function isPacket(file: File): Promise<boolean> {
  const start = await file.slice(0, 4096).text();
  return kindOfFile(file.name) === "packet" || /^\s*\{/.test(start) || (/^id:/m.test(start) && /^title:/m.test(start));
}

/** The file's own bytes, so that its digest is the one that anybody else would compute. */
export async function exhibitOf(file: File, takenNames: string[]): Promise<Exhibit> {
  let name = file.name;
  for (let copy = 2; takenNames.includes(name); copy++) name = file.name.replace(/(\.\w+)?$/, `-${copy}$1`);
  const kind = kindOfFile(file.name);
  return { name, kind: kind === "packet" ? "text" : kind, base64: await base64Of(file) };
}

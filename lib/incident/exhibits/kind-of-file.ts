import type { ExhibitKind } from "./schema";

/** What a dropped file is, by its name. */
export function kindOfFile(name: string): ExhibitKind | "packet" {
  if (/\.(json|ya?ml)$/i.test(name)) return "packet";
  if (/\.eml$/i.test(name)) return "email";
  if (/\.(csv|tsv)$/i.test(name)) return "export";
  return /\.txt$/i.test(name) ? "chat" : "text";
}

import { readFileSync } from "node:fs";
import { parseWith, readDocument } from "@/lib/base/read-document";
import { contractSchema } from "@/lib/contract/schema";
import { analyseIncident, type AnalysisOptions } from "@/lib/incident/analyse-incident";
import { readEvidence } from "@/lib/incident/evidence";
import { packetSchema } from "@/lib/incident/packet";

export const readExample = (path: string) => readFileSync(new URL(`../../../examples/${path}`, import.meta.url));

export const exampleContract = (version: number) =>
  readDocument(readExample(`daily-research/contract-v${version}.yaml`), contractSchema, "contract");

export const evidenceOf = (keys: object) =>
  readEvidence(parseWith(packetSchema, { id: "i", title: "An incident", ...keys }, "packet"));

export const analyse = async (keys: object, options?: AnalysisOptions) =>
  analyseIncident(await evidenceOf(keys), options);

export const looseExhibits = [
  {
    name: "edition.eml",
    kind: "email",
    base64: readExample("incidents/loose-exhibits/edition.eml").toString("base64"),
  },
  {
    name: "provider-export.csv",
    kind: "export",
    text: readExample("incidents/loose-exhibits/provider-export.csv").toString(),
    timeZone: "Europe/Berlin",
    dateOrder: "dayFirst",
  },
  { name: "chat.txt", kind: "chat", text: readExample("incidents/loose-exhibits/chat.txt").toString() },
];

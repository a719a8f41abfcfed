import { z } from "zod";
import { attestationFactSchema, type AttestationFact } from "@/lib/trace/attestation";
import type { Store, Transaction } from "./store";

const factsSchema = z.array(attestationFactSchema);

/** The latest attestation of each link of a contract. */
export async function latestAttestations({ sql }: Store, contractId: string): Promise<AttestationFact[]> {
  const rows = await sql.all<{ fact: string }>(`SELECT "fact" FROM "Attestation" WHERE "contractId" = ?`, [contractId]);
  return factsSchema.parse(rows.map(({ fact }) => JSON.parse(fact)));
}

export async function saveAttestation(
  { prisma }: Transaction,
  contractId: string,
  attestation: AttestationFact,
): Promise<void> {
  const [link, fact] = [attestation.link, JSON.stringify(attestation)];
  await prisma.attestation.upsert({
    where: { contractId_link: { contractId, link } },
    create: { contractId, link, fact },
    update: { fact },
  });
}

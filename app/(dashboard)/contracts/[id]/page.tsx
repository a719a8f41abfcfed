"use client";

import type { ReactNode } from "react";
import { ContractPage } from "@/components/contracts/contract-page";
import { PendingPage } from "@/components/contracts/pending-page";
import { useContract } from "@/components/contracts/use-contract";
import { Page } from "@/components/ui/page";

export default function ContractRoute(): ReactNode {
  const contract = useContract();
  return (
    <Page>
      {contract.data ? <ContractPage {...contract.data} /> : <PendingPage title="Contract" query={contract} />}
    </Page>
  );
}

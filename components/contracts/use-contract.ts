import { useParams } from "next/navigation";
import { useApi } from "@/components/api/use-api";
import type { ContractView, VersionDocument } from "@/lib/services/contracts/views";
import { contractPath, versionPath } from "./paths";

interface ContractQuery {
  data: { view: ContractView; current: VersionDocument } | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** The contract in the page's address, with one version's clauses: `version`, or the approved one, or else the latest. */
export function useContract(version?: number | null): ContractQuery {
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const view = useApi<ContractView>(contractPath(id));
  const number = version ?? (view.data?.approved ?? view.data?.versions[0])?.version;
  const current = useApi<VersionDocument>(number ? versionPath(id, number) : null);
  const { error, refetch } = view.error ? view : current;
  return { data: view.data && current.data && { view: view.data, current: current.data }, error, refetch };
}

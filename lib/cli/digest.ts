import { digestOfContract } from "@/lib/contract/digest";
import { contractSchema } from "@/lib/contract/schema";
import { readDocumentFile } from "./files";
import { print } from "./output";

export function printDigest(file: string): void {
  print(digestOfContract(readDocumentFile(file, contractSchema)));
}

import colors from "picocolors";
import { runExamples, type ExamplesReport } from "@/lib/approval/examples";
import { counted } from "@/lib/base/text";
import { findContradictions } from "@/lib/contract/contradictions";
import { contractSchema } from "@/lib/contract/schema";
import { forEachFile, readDocumentFile } from "./files";
import { EXIT, plain, print, printJson, raiseExit } from "./output";

const MARKS = { passed: colors.green("pass"), failed: colors.red("FAIL"), deferred: colors.yellow("skip") };

function summarise({ results, hasControl, obstacles }: ExamplesReport): string {
  if (results.length === 0) return "No examples, so no control: nothing shows that a good email can pass.";
  const passed = `${results.filter(({ status }) => status === "passed").length} of ${counted(results.length, "example")} passed.`;
  if (obstacles.length === 0) return passed;
  return `${passed} It cannot be approved${hasControl ? "" : ": it needs an example that must be admitted, as a control"}.`;
}

export function testContracts(files: string[], options: { json?: boolean }): Promise<void> {
  return forEachFile(files, options, async (file) => {
    const contract = readDocumentFile(file, contractSchema);
    const [report, contradictions] = [await runExamples(contract), findContradictions(contract)];
    if (report.obstacles.length > 0) raiseExit(EXIT.refused);
    if (options.json) return printJson({ file, ...report, contradictions });
    print(colors.bold(plain(file)));
    for (const { status, name, message } of report.results)
      print(`  ${MARKS[status]}  ${plain(`${name}: ${message}`)}`);
    for (const { clauses, message } of contradictions)
      print(`  ${colors.yellow("note")}  ${clauses.join(", ")}: ${plain(message)}`);
    print(summarise(report));
  });
}

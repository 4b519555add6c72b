import { Command } from "commander";
import { print, printLargeJson, printJsonText } from "../output";
import { CACHE_OPTION, SOURCE_HELP, type SourceOptions, scanSources, withSourceOptions } from "./source-options";

export function scanCommand(): Command {
  const command = new Command("scan")
    .description("Read a system's source and print what it shows, with citations")
    .argument("[source...]", SOURCE_HELP)
    .option("--json", "print the whole model, which can be saved and used as a source")
    .option("--compact", "like --json, with the call graph written once: the form to save")
    .option(...CACHE_OPTION);
  return withSourceOptions(command).action(
    async (sources: string[], options: SourceOptions & { json?: boolean; compact?: boolean }) => {
      const model = await scanSources(sources, options);
      if (options.compact) {
        const { storedModelText } = await import("@/lib/model/system-model");
        return printJsonText(`${storedModelText(model)}\n`);
      }
      if (options.json) return printLargeJson(model);
      const { renderScan } = await import("@/lib/report/scan/terminal");
      print(renderScan(model, process.stdout.columns));
    },
  );
}

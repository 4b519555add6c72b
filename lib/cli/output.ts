import { jsonPieces } from "@/lib/platform/json-pieces";
import { terminalText } from "@/lib/platform/terminal-text";

let isJsonPrinted = false;

/** A command's result, for a person. */
export function print(text: string): void {
  process.stdout.write(`${terminalText(text)}\n`);
}

/** A command's result under `--json`: the only thing on standard output, so a second one is dropped. */
export function printJson(value: unknown): void {
  printJsonText(`${JSON.stringify(value, null, 2)}\n`);
}

/** The same for a result of many megabytes, whose text is never held whole. */
export async function printLargeJson(value: object): Promise<void> {
  if (isJsonPrinted) return;
  isJsonPrinted = true;
  for (const piece of jsonPieces(value)) {
    const isRefused = await new Promise((resolve) => process.stdout.write(piece, resolve));
    if (isRefused) return;
  }
}

/** For JSON whose exact text matters, as a brief's does. */
export function printJsonText(text: string): void {
  if (!isJsonPrinted) process.stdout.write(text);
  isJsonPrinted = true;
}

/** Progress and messages, which never mix with a result. */
export function note(text: string): void {
  process.stderr.write(`${terminalText(text)}\n`);
}

import type { Citation } from "@/lib/model/citation";
import { stayWithin } from "../../../budgets";

/** Rendered text that remembers, for each of its lines, the template line that wrote its first visible character. */
export class Output {
  text = "";
  private readonly origins: (Citation | undefined)[] = [undefined];

  write(text: string, originOfLine: (index: number) => Citation): void {
    this.text += text;
    stayWithin("templateText", this.text.length);
    text.split("\n").forEach((line, index) => {
      if (index > 0) this.origins.push(undefined);
      if (line.trim() !== "") this.origins[this.origins.length - 1] ??= originOfLine(index);
    });
  }

  /** Counting from 1. Undefined for a blank line. */
  originOf(line: number): Citation | undefined {
    return this.origins[line - 1];
  }

  /** The origins of the lines that are not blank, which indenting and trimming leave in step. */
  get visibleOrigins(): Citation[] {
    return this.origins.flatMap((origin) => origin ?? []);
  }
}

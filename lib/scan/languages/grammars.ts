import { existsSync } from "node:fs";
import { join } from "node:path";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { remembered } from "@/lib/model/collections";
import { installRoot } from "@/lib/platform/install-root";
import { startTreeSitter } from "./cursor";

const parsers = new Map<string, Promise<Parser>>();

function wasmPath(grammar: string): string {
  const file = `tree-sitter-${grammar}.wasm`;
  const copied = join(installRoot(), "dist", "grammars", file);
  if (existsSync(copied)) return copied;
  // A bundler would try to follow an ordinary `require`.
  const { resolve } = process.getBuiltinModule("node:module").createRequire(join(installRoot(), "package.json"));
  const common = join(resolve("@vscode/tree-sitter-wasm"), "..", file);
  return existsSync(common)
    ? common
    : join(installRoot(), "node_modules", "@tree-sitter-grammars", `tree-sitter-${grammar}`, file);
}

/** A parser for a grammar, loaded when it is first needed. */
export function parserFor(grammar: string): Promise<Parser> {
  return remembered(parsers, grammar, async () => {
    await startTreeSitter();
    return new Parser().setLanguage(await Grammar.load(wasmPath(grammar)));
  });
}

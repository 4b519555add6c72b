import { call, member, name } from "../../../ir/build";
import type { FunctionDefinition } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { FORWARDED } from "./lowering";

const REST = "...";

/** The methods that `delegate :a, :b, to: :other` defines. */
export function delegatingMethods(macro: SyntaxNode, methods: readonly string[]): FunctionDefinition[] {
  const options = macro.field("arguments")?.childrenOf("pair") ?? [];
  const option = (key: string): string | undefined =>
    options.find((pair) => pair.field("key")?.text.replace(":", "") === key)?.field("value")?.text;
  const target = /^:(@?\w+)$/.exec(option("to") ?? "")?.[1];
  if (!target || option("prefix")) return [];
  const { line, endLine } = macro;
  return methods.map((method, position) => {
    // No two calls of a file may end at one offset.
    const place = (before: number): Parameters<typeof call>[2] => ({
      line,
      endLine,
      end: macro.end - 2 * position - before,
    });
    const holder = member(name("this"), target);
    const receiver = target.startsWith("@") ? holder : call(holder, [], place(1));
    const given = [
      { value: name(REST), spread: true as const },
      { value: name(FORWARDED), spread: true as const },
    ];
    return {
      kind: "function",
      name: method,
      parameters: [
        { name: REST, rest: true, line },
        { name: FORWARDED, keywords: true, line },
      ],
      body: [{ kind: "return", value: call(member(receiver, method), given, place(0)), line }],
      line,
      endLine,
    };
  });
}

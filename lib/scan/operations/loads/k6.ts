import { chainFrom } from "@/lib/model/collections";
import type { Load } from "@/lib/model/operations";
import { counted } from "@/lib/model/prose";
import type { Expression } from "../../ir/nodes";
import { lastName, walk } from "../../ir/walk";
import { lowerFile } from "../../languages/lower-file";
import type { LoadReader } from "../reader";
import { against, describeRate } from "./rate";

type Options = Extract<Expression, { kind: "object" }>;
type Constants = ReadonlyMap<string, Expression>;

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

/** What a constant, a conversion or `__ENV.RATE || 20` stands for. */
function behind(expression: Expression, constants: Constants): Expression | undefined {
  if (expression.kind === "name") return constants.get(expression.name);
  if (expression.kind === "cast") return expression.value;
  if (expression.kind === "binary" && ["||", "??"].includes(expression.operator)) return expression.right;
  const isConversion =
    expression.kind === "call" && /^(?:Number|parseInt|parseFloat)$/.test(lastName(expression.callee));
  return isConversion ? expression.arguments[0]?.value : undefined;
}

function resolve(expression: Expression | undefined, constants: Constants): Expression | undefined {
  const last = chainFrom(expression, (each) => behind(each, constants)).at(-1);
  return last?.kind === "name" ? undefined : last;
}

function field(options: Expression, name: string, constants: Constants): Expression | undefined {
  return options.kind === "object"
    ? resolve(options.entries.find((entry) => entry.name === name)?.value, constants)
    : undefined;
}

function textOf(expression: Expression | undefined): string {
  return expression?.kind === "literal" ? String(expression.value) : "";
}

function secondsOf(duration: string): number {
  const parts = [...duration.matchAll(/([\d.]+)(ms|s|m|h)/g)];
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0), 0);
}

function paceOf(options: Options, constants: Constants): Pick<Load, "perSecond" | "description"> | null {
  const text = (name: string): string => textOf(field(options, name, constants));
  const stages = field(options, "stages", constants);
  const targets = stages?.kind === "list" ? stages.items.map((stage) => textOf(field(stage, "target", constants))) : [];
  const peak = Math.max(...[...["rate", "startRate", "vus"].map(text), ...targets].map(Number));
  if (!(peak > 0)) return null;
  const upTo = targets.length > 0 ? "up to " : "";
  if (!text("executor").endsWith("arrival-rate")) {
    return text("rate") ? null : { perSecond: null, description: `simulates ${upTo}${counted(peak, "user")}` };
  }
  const seconds = options.entries.some(({ name }) => name === "timeUnit") ? secondsOf(text("timeUnit")) : 1;
  if (seconds === 0) return null;
  return { perSecond: peak / seconds, description: `runs its script ${upTo}${describeRate(peak / seconds, "times")}` };
}

export const k6: LoadReader = {
  files: /(?:k6|load|perf|stress|bench|soak|spike|smoke|traffic|script|test).*\.m?[jt]s$/i,
  marker: /(?:from |require\()["']k6(?:\/[\w/]+)?["']/,
  async read(file, text, { nodeAt }) {
    const body = (await lowerFile({ path: file, text })).file?.body ?? [];
    const constants = new Map<string, Expression>();
    const objects: Options[] = [];
    const targets = new Set<string | null>();
    walk(body, (node) => {
      if (node.kind === "assign" && node.target.kind === "name" && node.value)
        constants.set(node.target.name, node.value);
      if (node.kind === "literal" && /^https?:\/\//.test(textOf(node))) targets.add(nodeAt(textOf(node)));
    });
    const roots = [resolve(constants.get("options"), constants) ?? []].flat();
    walk(roots, (node) => {
      if (node.kind === "object") objects.push(node);
    });
    targets.delete(null);
    const [node = null] = targets.size === 1 ? targets : [];
    return objects.flatMap((options) => {
      const pace = paceOf(options, constants);
      if (!pace) return [];
      const description = `A k6 test ${pace.description}${against(node)}.`;
      return [{ node, tool: "k6", perSecond: pace.perSecond, description, citation: { file, line: options.line } }];
    });
  },
};

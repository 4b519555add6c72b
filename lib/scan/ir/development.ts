import { DEVELOPMENT_MODE } from "@/lib/model/name-hints";
import { DEVELOPMENT_FLAG, MODE_SETTING } from "./idioms";
import type { Arm, Expression, Statement } from "./nodes";
import { dottedName, walk, type IrNode } from "./walk";

/** Most files test no mode, and need not be walked. */
export const MAY_TEST_MODE =
  /ENV|DEBUG|\.debug\b(?!\()|\.env\.\w+\?|\benv\b|(?:is|Is|IS)_?(?:dev|Dev|DEV|prod|Prod|PROD)/;

const NAMED_FLAG = /(?:^|\.)is_?(?:(?<development>dev(?:elopment)?)|prod(?:uction)?)(?:_?(?:env|environment|mode))?$/i;

/** Whether an expression reads the mode that the program runs in: `process.env.NODE_ENV`, `os.Getenv("APP_ENV")`. */
function isMode(expression: Expression): boolean {
  if (expression.kind === "binary") return ["||", "??"].includes(expression.operator) && isMode(expression.left);
  const key =
    expression.kind === "call" ? expression.arguments[0]?.value : expression.kind === "index" && expression.index;
  if (!key || key.kind !== "literal") return MODE_SETTING.test(dottedName(expression));
  return MODE_SETTING.test(String(key.value)) || (key.value === "env" && dottedName(expression) === "app.get");
}

function isModeInProduction(mode: Expression, wanted: Expression): boolean | undefined {
  if (wanted.kind !== "literal" || typeof wanted.value !== "string" || !isMode(mode)) return undefined;
  if (DEVELOPMENT_MODE.test(wanted.value)) return false;
  return /^prod(?:uction)?$/i.test(wanted.value) || undefined;
}

const not = (holds: boolean | undefined): boolean | undefined => (holds === undefined ? undefined : !holds);

/** What a condition comes to in production. Undefined when the mode does not settle it. */
function holdsInProduction(condition: Expression): boolean | undefined {
  if (condition.kind === "unary")
    return condition.operator === "!" ? not(holdsInProduction(condition.operand)) : undefined;
  if (condition.kind === "binary") {
    const { operator, left, right } = condition;
    if (operator === "==" || operator === "!=") {
      const isEqual = isModeInProduction(left, right) ?? isModeInProduction(right, left);
      return operator === "==" ? isEqual : not(isEqual);
    }
    if (operator !== "&&" && operator !== "||") return undefined;
    const [settling, sides] = [operator === "||", [left, right].map(holdsInProduction)];
    return sides.includes(settling) ? settling : sides.includes(undefined) ? undefined : !settling;
  }
  // `isProduction(account)` asks about something else than the program.
  if (condition.kind === "call" && condition.arguments.length > 0) return undefined;
  const name = dottedName(condition);
  if (DEVELOPMENT_FLAG.test(name)) return false;
  if (name.endsWith(".env.production?")) return true;
  const flag = NAMED_FLAG.exec(name);
  return flag && isOfProgram(name) ? !flag.groups?.development : undefined;
}

/** `isDev` and `app.Environment.IsProduction()`, but not `invoice.isProduction`. */
function isOfProgram(name: string): boolean {
  return !name.includes(".") || /env|config|settings|profile/i.test(name.slice(0, name.lastIndexOf(".")));
}

function armsInProduction(arms: readonly Arm[]): Arm[] {
  const kept: Arm[] = [];
  for (const arm of arms) {
    const holds = arm.condition && holdsInProduction(arm.condition);
    if (holds) return [...kept, { body: arm.body, line: arm.line }];
    if (holds === undefined) kept.push(arm);
  }
  return kept;
}

function inProduction(block: readonly Statement[]): Statement[] {
  const kept: Statement[] = [];
  for (const [position, statement] of block.entries()) {
    const isSettled = ({ condition }: Arm): boolean => !!condition && holdsInProduction(condition) !== undefined;
    if (statement.kind !== "branch" || !statement.arms.some(isSettled)) {
      kept.push(statement);
      continue;
    }
    const arms = armsInProduction(statement.arms);
    kept.push(...(arms[0]?.condition ? [{ ...statement, arms }] : inProduction(arms[0]?.body ?? [])));
    // After a guard that always leaves, only declarations are still of use.
    if (["return", "throw"].includes(kept.at(-1)?.kind ?? ""))
      return [...kept, ...block.slice(position + 1).filter(({ kind }) => kind === "function" || kind === "type")];
  }
  return kept;
}

function blocksOf(node: IrNode): { body: Statement[] | null }[] {
  if (node.kind === "branch") return node.arms;
  if (node.kind === "try") return [node, ...node.catches];
  return node.kind === "function" || node.kind === "block" || node.kind === "loop" ? [node] : [];
}

/** Takes out what runs only in development or under test, so that no later stage takes it for the product. */
export function dropDevelopmentCode(file: { body: Statement[] }): void {
  file.body = inProduction(file.body);
  walk(file.body, (node) => {
    for (const block of blocksOf(node)) if (block.body) block.body = inProduction(block.body);
  });
}

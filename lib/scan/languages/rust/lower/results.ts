import { NOTHING, binary, call, declare, dotted, literal, name, opaque, statementOf } from "../../../ir/build";
import type { Arm, Expression, Statement } from "../../../ir/nodes";
import type { SyntaxNode } from "../../syntax";
import { SELECTED } from "../macros";
import type { Lowering, Sink } from "./lowering";
import { lowerPattern } from "./patterns";

/** An arm of a `match`, or one side of an `if let` or `let else`. Without a pattern it takes what the others leave. */
export interface Case {
  pattern?: SyntaxNode;
  guard?: SyntaxNode;
  body: Statement[];
  line: number;
}

const FAILURE = /^(?:(?:Ok|Some)\()*Err\(/;
const SUCCESS = /^(?:Some\()?Ok\(/;

/** Assigns a value inside a `try`, so that `handler` is seen to deal with the failure of the calls in it. */
export function guarded(
  target: Expression,
  value: Expression,
  handler: Statement[],
  span: SyntaxNode,
  error?: string,
  handlerLine = span.line,
): Statement {
  const { line, endLine } = span;
  const body = [statementOf({ kind: "assign", target, value, line }, line)];
  return { kind: "try", body, catches: [{ name: error, body: handler, line: handlerLine }], line, endLine };
}

/** A `Result` is tested by a `try` whose `catch` is the error's arms. The other arms follow it. */
export function lowerCases(subject: SyntaxNode, cases: Case[], node: SyntaxNode, lowering: Lowering): Statement[] {
  const { line, endLine } = node;
  const held = name(`matched ${node.start}`);
  const value = lowering.expression(subject);
  const matches = (test: RegExp, { pattern }: Case): boolean => test.test(pattern?.text ?? "");
  const catchesRest =
    !cases.some((arm) => matches(FAILURE, arm) && !arm.guard) && cases.some((arm) => matches(SUCCESS, arm));
  const failing = cases.filter((arm) => matches(FAILURE, arm) || (catchesRest && !matches(SUCCESS, arm)));
  const arms = cases.filter((arm) => !failing.includes(arm)).map((arm) => armOf(arm, held, lowering));
  const rest: Statement[] = arms.length > 0 ? [{ kind: "branch", arms, line, endLine }] : [];
  const [first, ...others] = failing;
  if (!first) return [declare(held, value, line), ...rest];

  const error = failing.map(({ pattern }) => lowerPattern(pattern)).find((bound) => bound.kind === "name");
  const choices = failing.map(({ guard, body, line: at }) => ({
    condition: guard && lowering.expression(guard),
    body,
    line: at,
  }));
  const handler: Statement[] =
    others.length === 0 && !first.guard ? first.body : [{ kind: "branch", arms: choices, line: first.line, endLine }];
  return [declare(held, undefined, line), guarded(held, value, handler, node, error?.name, first.line), ...rest];
}

function armOf({ pattern, guard, body, line }: Case, held: Expression, lowering: Lowering): Arm {
  const text = pattern?.text ?? "_";
  const bound = declare(lowerPattern(pattern), held, line);
  if (guard) {
    const condition = binary("&&", bound.kind === "expression" ? bound.value : NOTHING, lowering.expression(guard));
    return { condition: opaque([condition]), body, line };
  }
  if (/^"[^"]*"$/.test(text)) return { condition: binary("==", held, literal(text.slice(1, -1))), body, line };
  if (/^(?:None|[a-z_]\w*)$/.test(text)) return { body: [bound, ...body], line };
  const isPresent = /^(?:Ok|Some)\((?:Ok\()?(?:mut |ref )?[a-z_(]/.test(text);
  return { condition: isPresent ? held : NOTHING, body: [bound, ...body], line };
}

export function lowerMatch(node: SyntaxNode, subject: SyntaxNode, sink: Sink, lowering: Lowering): Statement[] {
  const cases = (node.field("body")?.childrenOf("match_arm") ?? []).map((arm): Case => {
    const pattern = arm.field("pattern");
    const body = lowering.statements(arm.field("value"), sink);
    return { pattern, guard: pattern?.field("condition"), body, line: arm.line };
  });
  return subject.text === SELECTED ? [lowerSelect(node, cases, lowering)] : lowerCases(subject, cases, node, lowering);
}

/** Stands for a function that is given a time limit and a future, in the place of a `select!` with an arm that sleeps. */
export const RACED_WITH_SLEEP = "(select)";

/** Each guard is a future. One that only sleeps is the time limit of the others. */
function lowerSelect(node: SyntaxNode, cases: Case[], lowering: Lowering): Statement {
  const timer = cases.find(({ guard }) => /^(?:\w+::)*sleep\(/.test(guard?.text ?? ""))?.guard;
  const limit = timer?.field("arguments")?.children[0];
  const timeout = dotted(RACED_WITH_SLEEP);
  const arms = cases.map(({ pattern, guard, body, line }): Arm => {
    let future = lowering.expression(guard);
    if (timer && guard && guard !== timer)
      future = call(timeout, [{ value: lowering.expression(limit) }, { value: future }], {
        line: timer.line,
        endLine: timer.endLine,
        end: guard.end + 1,
      });
    const condition = opaque([{ kind: "assign", target: lowerPattern(pattern), value: future, declares: true, line }]);
    return { condition, body, line };
  });
  return { kind: "branch", arms, line: node.line, endLine: node.endLine };
}

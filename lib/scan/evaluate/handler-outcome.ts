import type { ErrorHandling } from "@/lib/model/call";
import { ENDS_PROCESS, ERROR_STATUS, LOGS, REPORTS_FAILURE } from "../ir/idioms";
import type { CallExpression, Expression } from "../ir/nodes";
import { dottedName, lastName, someNode, walk, type IrNode } from "../ir/walk";
import { mentions } from "./site";

function isErrorStatus(node: IrNode): boolean {
  if (node.kind === "literal") return typeof node.value === "number" && node.value >= 400 && node.value < 600;
  return (node.kind === "member" || node.kind === "name") && ERROR_STATUS.test(node.name);
}

function isLogging({ callee }: CallExpression): boolean {
  return LOGS.test(dottedName(callee));
}

function reportsFailure(call: CallExpression): boolean {
  const name = lastName(call.callee);
  const isWaiting = /sleep|timeout|delay|wait/i.test(name);
  return (
    (REPORTS_FAILURE.test(name) && !/^(?:is|Is|As|ack$)/.test(name)) ||
    (!isWaiting &&
      someNode(
        call.arguments.map(({ value }) => value),
        isErrorStatus,
      ))
  );
}

function isFailureValue(value: Expression, errorNames: readonly string[]): boolean {
  const saysSo = (node: IrNode): boolean =>
    (node.kind === "object" && node.entries.some(({ name }) => /^err/i.test(name ?? ""))) ||
    ((node.kind === "name" || node.kind === "member") && node.name.startsWith("Err"));
  // Flask's handlers return the status beside the body.
  const hasErrorStatus = value.kind === "list" && value.items.slice(1).some(isErrorStatus);
  return hasErrorStatus || mentions([value], errorNames) || someNode([value], saysSo);
}

/** What the statements that handle a failure do with it. */
export function outcomeOf(body: readonly IrNode[], errorNames: readonly string[]): ErrorHandling["outcome"] {
  const seen = new Set<ErrorHandling["outcome"]>();
  walk(body, (node) => {
    if (node.kind === "throw") seen.add("propagated");
    if (node.kind === "return" && node.value) seen.add(returnedOutcome(node.value, errorNames));
    if (node.kind === "assign" && !node.declares && !node.operator && node.value) {
      // The error is kept for later, and what becomes of it is not followed.
      seen.add(mentions([node.value], errorNames) ? "unknown" : "fallback");
    }
    if (node.kind !== "call") return node.kind !== "function";
    if (ENDS_PROCESS.test(dottedName(node.callee))) seen.add("fatal");
    else if (isLogging(node)) seen.add("logged");
    else if (reportsFailure(node)) seen.add("propagated");
    else if (
      mentions(
        node.arguments.map(({ value }) => value),
        errorNames,
      )
    )
      seen.add("unknown");
    return !isLogging(node);
  });
  const order = ["propagated", "fatal", "unknown", "fallback", "logged"] as const;
  return order.find((outcome) => seen.has(outcome)) ?? "ignored";
}

/** A closure of one expression returns even what a logger gives. */
function returnedOutcome(value: Expression, errorNames: readonly string[]): ErrorHandling["outcome"] {
  if (value.kind === "call" && (isLogging(value) || ENDS_PROCESS.test(dottedName(value.callee)))) return "ignored";
  return isFailureValue(value, errorNames) ? "propagated" : "fallback";
}

/** Whether a handler always leaves the loop or function that it is in. */
export function alwaysLeaves(body: readonly IrNode[]): boolean {
  const last = body.at(-1);
  if (last?.kind === "expression")
    return last.value.kind === "call" && ENDS_PROCESS.test(dottedName(last.value.callee));
  return last?.kind === "return" || last?.kind === "throw" || last?.kind === "break";
}

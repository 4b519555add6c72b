import type { Arm, Expression, Statement } from "../ir/nodes";
import type { Standing } from "./domain";
import { MAY_BE_ABSENT, addDoubt, hasDoubt, present } from "./doubt";
import { cite, type Scope } from "./machine";
import { Fork, joinPaths, store } from "./paths";
import { decide, presenceTestOf, truthOf, type Truth } from "./truth";
import { ABSENT, UNKNOWN, isAbsent, union, type Value } from "./values";
import { localPlace } from "./variables";

/** Whether control can pass the end of these statements. */
export function completes(statements: readonly Statement[]): boolean {
  const last = statements.findLast(({ kind }) => kind !== "function" && kind !== "type");
  switch (last?.kind) {
    case "return":
    case "throw":
      return false;
    case "branch":
      return last.arms.every(({ condition }) => condition) || last.arms.some(({ body }) => completes(body));
    case "try":
      return completes(last.body) || last.catches.some(({ body }) => completes(body));
    case "loop":
      return last.condition !== undefined || last.iterable !== undefined;
    default:
      return true;
  }
}

function standingAgainst({ by }: Truth): Standing {
  return by === "argument" ? "impossible" : "unlikely";
}

/** Where a condition is known to hold or to fail, the local that it tests may be known to be there. */
function narrow(condition: Expression, holds: boolean, scope: Scope): void {
  const test = presenceTestOf(condition);
  const place = test?.isPresent === holds && test.subject.kind === "name" && localPlace(test.subject.name, scope);
  if (!place || !place.isLocal) return;
  const { value } = place.holder;
  if (value.doubt && hasDoubt(value, MAY_BE_ABSENT)) store(place, present(value), scope);
}

/** Every arm is evaluated. Those that the selected deployment's settings rule out cite the test that does. */
export function executeBranch(arms: readonly Arm[], scope: Scope): Value {
  const { machine } = scope.activation;
  const outer = machine.ruledOutBy;
  const fork = new Fork(scope);
  const failed: Expression[] = [];
  const results: Value[] = [];
  let deployed: Arm | undefined;
  let isDeployedCertain = true;
  /** The standing of whatever comes after the arms so far. */
  let rest: Standing = "possible";
  /** Set once an arm that may be taken lets the block go on. */
  let goesOn = false;
  const follow = (standing: Standing, { condition, body }: Pick<Arm, "condition" | "body">): Value =>
    fork.follow(standing, (block, path) => {
      for (const earlier of failed) narrow(earlier, false, block);
      if (condition) narrow(condition, true, block);
      const value = machine.execute(body, block);
      if (standing !== "possible") return value;
      if (completes(body)) goesOn = true;
      else path.standing = "unlikely";
      return value;
    });

  for (const arm of arms) {
    const truth = arm.condition && decide(arm.condition, scope);
    const holds = truth?.by === "deployment" ? truth.holds : undefined;
    const ruling = deployed ?? (holds === false ? arm : undefined);
    machine.ruledOutBy = outer ?? (ruling ? cite(scope, ruling.line) : null);
    results.push(follow(rest === "possible" && truth?.holds === false ? standingAgainst(truth) : rest, arm));
    if (truth?.holds && rest === "possible") rest = standingAgainst(truth);
    if (holds) deployed ??= arm;
    isDeployedCertain &&= holds !== undefined || deployed !== undefined;
    if (arm.condition) failed.push(arm.condition);
    machine.ruledOutBy = outer;
  }
  if (failed.length === arms.length) follow(rest, { body: [] });
  fork.meet();
  // What follows an early return that is always taken is ruled out too, until the enclosing block ends.
  if (!goesOn && rest !== "possible" && scope.standing !== "impossible") scope.standing = rest;
  if (deployed && isDeployedCertain && deployed.body.at(-1)?.kind === "return")
    machine.ruledOutBy ??= cite(scope, deployed.line);
  return results.length > 0 ? union(results) : UNKNOWN;
}

/** `condition ? whenTrue : whenFalse`. */
export function evaluateChoice(
  { condition, whenTrue, whenFalse }: Extract<Expression, { kind: "conditional" }>,
  scope: Scope,
): Value {
  const truth = decide(condition, scope);
  const test = presenceTestOf(condition);
  const outcomeOf = (side: Expression, holds: boolean): { value: Value; standing: Standing } => {
    const value = scope.activation.machine.evaluate(side, scope);
    return {
      value: test?.isPresent === holds && isSamePlace(test.subject, side) ? present(value) : value,
      standing: truth && truth.holds !== holds ? standingAgainst(truth) : "possible",
    };
  };
  return joinPaths([outcomeOf(whenTrue, true), outcomeOf(whenFalse, false)]);
}

/** `left && right`, where a left side that fails leaves nothing to use. */
export function evaluateGuarded({ left, right }: Extract<Expression, { kind: "binary" }>, scope: Scope): Value {
  const { machine } = scope.activation;
  const guard = machine.evaluate(left, scope);
  const value = machine.evaluate(right, scope);
  if (isAbsent(guard)) return guard;
  if (value.kind === "decision") return UNKNOWN;
  const truth = truthOf(left, guard, scope);
  if (truth?.holds) return value;
  return truth?.by === "argument" ? ABSENT : addDoubt(value, MAY_BE_ABSENT);
}

function isSamePlace(left: Expression, right: Expression): boolean {
  if (left.kind === "name" && right.kind === "name") return left.name === right.name;
  if (left.kind !== "member" || right.kind !== "member") return false;
  return left.name === right.name && isSamePlace(left.object, right.object);
}

import type { Step } from "../../evaluate/machine";
import { ancestorsOf, mentions, statementsAfter } from "../../evaluate/site";
import { PAUSES } from "../../ir/loops";
import type { Arm, Expression, Loop } from "../../ir/nodes";
import { lastName, namesIn, someNode } from "../../ir/walk";

const SPEAKS_OF_RETRYING =
  /[rR]etr(?:y|ies)|RETR(?:Y|IES)|[aA]ttempt|ATTEMPT|(?<![a-z])tries|Tries|(?<![A-Z])TRIES|[bB]ack[oO]ff/;
/** The statuses by which a server says that another try may succeed. */
const TRANSIENT_STATUS =
  /^(?:429|499|50[0234])$|TooManyRequests|TOO_MANY_REQUESTS|ServiceUnavailable|InternalServerError/;

export function speaksOfRetrying(expression: Expression): boolean {
  return someNode(
    [expression],
    (node) => (node.kind === "name" || node.kind === "member") && SPEAKS_OF_RETRYING.test(node.name),
  );
}

/** `for (const pause of [1, 5, 30])`: the items are how long to wait, and not what to work on. */
export function isOverPauses({ item, body }: Loop, { expression }: Step): boolean {
  const names = item ? namesIn(item) : [];
  const isPause = (call: Expression): boolean => call.kind === "call" && PAUSES.test(lastName(call.callee));
  const pauses = someNode(
    body,
    (node) =>
      node.kind === "call" &&
      isPause(node) &&
      node.arguments.some(({ value }) => value.kind === "name" && names.includes(value.name)),
  );
  return pauses && !mentions([expression], names);
}

/** Whether a condition holds for a reply that is worth another try. Undefined if it asks something else. */
function asksForAnotherTry(condition: Expression): boolean | undefined {
  if (condition.kind === "unary") {
    const inner = asksForAnotherTry(condition.operand);
    return condition.operator === "!" && inner !== undefined ? !inner : inner;
  }
  if (condition.kind === "call") return speaksOfRetrying(condition.callee) || undefined;
  if (condition.kind !== "binary") return undefined;
  const { operator, left, right } = condition;
  if (operator === "&&" || operator === "||") return asksForAnotherTry(left) ?? asksForAnotherTry(right);
  const status = right.kind === "literal" ? String(right.value) : lastName(right);
  return /status|code/i.test(lastName(left)) && TRANSIENT_STATUS.test(status)
    ? /^(?:==|>=?)$/.test(operator)
    : undefined;
}

/** A test of the result goes round the loop again when it is worth another try, or leaves it when it is not. */
export function goesRoundOnBadReply(loop: Loop, step: Step): boolean {
  const ancestors = ancestorsOf(step);
  const inside = ancestors.slice(ancestors.indexOf(loop) + 1);
  if (inside.some(({ kind }) => kind === "loop")) return false;
  const results = inside.flatMap((node) => (node.kind === "assign" ? namesIn(node.target) : []));
  const decides = ({ condition, body }: Arm): boolean => {
    if (!condition || !mentions([condition], results)) return false;
    const [asks, ending] = [asksForAnotherTry(condition), body.at(-1)?.kind];
    return asks ? ending === "continue" : asks === false && (ending === "return" || ending === "break");
  };
  return statementsAfter(step).some((statement) => statement.kind === "branch" && statement.arms.some(decides));
}

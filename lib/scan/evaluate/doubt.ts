import type { Doubt, Value } from "./domain";

export const CERTAIN: Doubt = 0;
export const MAY_BE_ABSENT: Doubt = 1;
export const MAY_BE_OTHER: Doubt = 2;
/** It had more alternatives than are kept. */
export const WIDENED: Doubt = 4;

export function doubtOf(value: Value): Doubt {
  if (value.kind === "constant" && value.value === null) return MAY_BE_ABSENT;
  return (value.doubt ?? CERTAIN) | (value.kind === "unknown" ? MAY_BE_OTHER : CERTAIN);
}

export function hasDoubt(value: Value, doubt: Doubt): boolean {
  return (doubtOf(value) & doubt) !== CERTAIN;
}

/**
 * The same value with exactly this doubt. Only data carries doubt: a client, an instance or a function is known by its
 * identity, and a call on one that is absent is no call.
 */
export function withDoubt(value: Value, doubt: Doubt): Value {
  const own = value.kind === "unknown" ? doubt & MAY_BE_ABSENT : doubt;
  if ((value.doubt ?? CERTAIN) === own) return value;
  switch (value.kind) {
    case "object": {
      // The copy shares its fields, so a write through either is seen through both.
      const original = value.original ?? value;
      return value.type || own === CERTAIN ? original : { ...original, original, doubt: own };
    }
    case "constant":
      return value.value === null ? value : { ...value, doubt: own };
    case "unknown":
    case "text":
    case "setting":
    case "duration":
    case "context":
    case "union":
      return { ...value, doubt: own };
    default:
      return value;
  }
}

export function addDoubt(value: Value, doubt: Doubt): Value {
  return withDoubt(value, doubtOf(value) | doubt);
}

/** A value where a test has shown that it is there. */
export function present(value: Value): Value {
  return withDoubt(value, doubtOf(value) & ~MAY_BE_ABSENT);
}

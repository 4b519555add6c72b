/** What only the build reads: `#:sdk` and `#:package` in a program of one file. */
const BUILD_DIRECTIVE = /^#[:!].*/gm;
/** An `#if` with no other inside it, after a line that ends no statement. */
const INSIDE_EXPRESSION =
  /(?<=[\w"),([=][ \t]*\r?\n)[ \t]*#if (.*\r?\n)((?:(?![ \t]*#).*\r?\n)*)(?:[ \t]*#else.*(\r?\n(?:(?![ \t]*#).*\r?\n)*))?[ \t]*#endif.*/g;
/** The grammar takes `? []` for the start of an index. */
const EMPTY_AFTER_QUESTION = /(?<=\s\?\s)\[\]/g;
/** The grammar is older than assignment through `?.`. */
const ASSIGNS_IF_PRESENT = /\?(?=\.[\w.]+ [-+]?= )/g;

function blanked(text: string): string {
  return text.replaceAll(/[^\n]/g, "");
}

/** The grammar has `#if` only around whole statements, so elsewhere one arm is kept: that of a release build. */
function oneArm(_: string, condition: string, first: string, second = ""): string {
  return condition.trim() === "DEBUG" ? `\n${blanked(first)}${second}` : `\n${first}${blanked(second)}`;
}

/** Rewrites what the grammar cannot parse, and keeps each line where it is. */
export function parsable(text: string): string {
  const plain = text.replace(BUILD_DIRECTIVE, "").replace(EMPTY_AFTER_QUESTION, "null").replace(ASSIGNS_IF_PRESENT, "");
  return plain.includes("#if") ? plain.replace(INSIDE_EXPRESSION, oneArm) : plain;
}

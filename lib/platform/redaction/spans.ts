export const REDACTED = "[redacted]";

/** Where a secret is written in a text. `end` is the offset after its last character. */
export interface Span {
  start: number;
  end: number;
}

export function moved(spans: readonly Span[], offset: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
}

/** A match of a pattern that has the `d` flag and a group called `value`, with that group's place. */
export interface Match extends Span {
  name: string;
  value: string;
}

export function matchesIn(text: string, pattern: RegExp): Match[] {
  const matches: Match[] = [];
  // `matchAll` copies the pattern each time, which costs more than searching a short text does.
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { groups, indices } = match;
    const [start = 0, end = 0] = indices?.groups?.value ?? [];
    matches.push({ start, end, name: groups?.name ?? "", value: groups?.value ?? "" });
    if (match[0] === "") pattern.lastIndex++;
  }
  return matches;
}

export function escapeForPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((left, right) => left.start - right.start)) {
    const previous = result.at(-1);
    if (previous && start <= previous.end) previous.end = Math.max(previous.end, end);
    else if (end > start) result.push({ start, end });
  }
  return result;
}

/** Spans may overlap and come in any order. Lines keep their number and their indentation. */
export function masked(text: string, spans: readonly Span[]): string {
  let result = "";
  let copiedTo = 0;
  for (const { start, end } of merged(spans)) {
    result += text.slice(copiedTo, start) + text.slice(start, end).replace(/\S[^\n]*/g, REDACTED);
    copiedTo = end;
  }
  return result + text.slice(copiedTo);
}

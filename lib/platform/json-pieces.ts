const ITEMS_IN_A_PIECE = 16;

/** A field as it is written inside its object, without the object's braces. */
function fieldText(name: string, value: unknown): string {
  return JSON.stringify({ [name]: value }, null, 2).slice("{".length, -"\n}".length);
}

function* fieldPieces(name: string, value: unknown): Generator<string> {
  if (!Array.isArray(value) || value.length === 0) return yield fieldText(name, value);
  const [opening, closing] = [fieldText(name, []).slice(0, -"]".length), "\n  ]"];
  for (let start = 0; start < value.length; start += ITEMS_IN_A_PIECE) {
    const items = fieldText(name, value.slice(start, start + ITEMS_IN_A_PIECE)).slice(opening.length, -closing.length);
    yield (start === 0 ? opening : ",") + items;
  }
  yield closing;
}

/** An object's indented JSON and a newline, with each list among its fields written a few items at a time. */
export function* jsonPieces(object: object): Generator<string> {
  const fields = Object.entries(object).filter(([, value]) => value !== undefined);
  for (const [position, [name, value]] of fields.entries()) {
    yield position === 0 ? "{" : ",";
    yield* fieldPieces(name, value);
  }
  yield fields.length === 0 ? "{}\n" : "\n}\n";
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonPieces } from "./json-pieces";

test("the pieces add up to the text that is written all at once", () => {
  const field = fc.oneof(fc.jsonValue(), fc.array(fc.jsonValue({ maxDepth: 1 }), { minLength: 15, maxLength: 50 }));
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.option(field, { nil: undefined })), (object) => {
      expect([...jsonPieces(object)].join("")).toBe(`${JSON.stringify(object, null, 2)}\n`);
    }),
    { seed: 7, numRuns: 100 },
  );
});

import { expect, test } from "vitest";
import { layerProblems } from "./scan-layers";

const problemsOf = (files: Record<string, string>) => layerProblems(new Map(Object.entries(files)));

test.each([
  [
    "a type from above",
    { "ir/a.ts": `import type {\n  B,\n} from "../link";`, "link/index.ts": "" },
    /ir may not depend on link/,
  ],
  [
    "a library's use of link",
    { "libraries/a.ts": `export { b } from "@/lib/scan/link/b";`, "link/b.ts": "" },
    /may not/,
  ],
  ["a shape that walks", { "shapes/a.ts": `import { walk } from "../ir/walk";`, "ir/walk.ts": "" }, /queries events/],
  [
    "a circle of types",
    { "evaluate/a.ts": `import type { B } from "./b";`, "evaluate/b.ts": `import type { A } from "./a";` },
    /a.ts -> evaluate\/b.ts -> evaluate\/a.ts/,
  ],
  ["a new folder", { "traits/a.ts": "" }, /no place/],
])("the layer lint reports %s", (_name, files, problem) => {
  expect(problemsOf(files)).toEqual([expect.stringMatching(problem)]);
});

test("an import from below passes", () => {
  expect(problemsOf({ "shapes/a.ts": `import { lastName } from "../ir/walk";`, "ir/walk.ts": "" })).toEqual([]);
});

import { expect, test } from "vitest";
import { understandingOf } from "@/lib/model/understanding";
import { scanFiles } from "@/lib/scan/testing/scan-files";

test("a program's lost trail is told once, however many roles it is deployed in", async () => {
  const unused = Array.from({ length: 10 }, (_, n) => `def part_${n}():\n    requests.get("http://stock/${n}")\n`);
  const model = await scanFiles({
    Dockerfile: 'FROM python:3.12\nCOPY . .\nCMD ["python", "main.py"]\n',
    "requirements.txt": "requests",
    "main.py": ["import requests", ...unused].join("\n"),
    "compose.yaml": "services:\n  early: { build: . }\n  late: { build: . }",
  });
  const reasons = understandingOf(model).shortfalls.map(({ reason }) => reason);
  expect(reasons.filter((reason) => reason.startsWith("No entry point"))).toEqual([
    expect.stringContaining("10 of the 10 calls in each of early and late,"),
  ]);
});

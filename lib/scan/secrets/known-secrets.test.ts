import { expect, test } from "vitest";
import { masked } from "@/lib/platform/redaction/spans";
import { KnownSecrets } from "./known-secrets";

test("secrets that begin alike are each masked whole, and their beginning alone is not", () => {
  const known = new KnownSecrets([], ["Zq7xK2vb9", "Zq7xK2vb9Lw4", "Zq7xK2vbT1"], []);
  const text = "Zq7xK2vb Zq7xK2vb9Lw4 Zq7xK2vbZq7xK2vbT1 Zq7xK2vb9.";
  expect(masked(text, known.copiesIn(text))).toBe("Zq7xK2vb [redacted] Zq7xK2vb[redacted] [redacted].");
});

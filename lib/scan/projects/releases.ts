import { parse as parseSpecifiers } from "@renovatebot/pep440/lib/specifier.js";
import semver from "semver";
import type { Release } from "./project";

const ANY_RELEASE: Release = { version: null, major: null };

/** A version as a lock file or a pin writes it. One that ends in a wildcard still gives its major. */
export function exactly(written: string | null | undefined): Release {
  const version = written?.trim().replace(/^v/, "") ?? "";
  if (!/^\d/.test(version)) return ANY_RELEASE;
  return { version: /[*+]$/.test(version) ? null : version, major: semver.coerce(version)?.major ?? null };
}

/** A range as npm writes it. Those of Cargo, Composer, Poetry, RubyGems and Hex differ only in their separators. */
export function within(written: string | null | undefined): Release {
  const range = semver.validRange(written?.replaceAll(",", " ").replace(/(?<!\|)\|(?!\|)/g, "||"), { loose: true });
  if (!range) return ANY_RELEASE;
  if (semver.valid(range)) return exactly(range);
  const major = semver.minVersion(range)?.major ?? 0;
  return semver.intersects(range, `>=${major + 1}`) ? ANY_RELEASE : { version: null, major };
}

/** An installer takes the newest release that it may, so only a pin or an upper bound tells: `>=` allows any. */
export function withinPythonRange(written: string): Release {
  for (const { operator, version, prefix } of parseSpecifiers(written) ?? []) {
    const { major = 0, minor = 0, patch = 0 } = semver.coerce(version) ?? {};
    if (operator.startsWith("==") && !prefix) return exactly(version);
    if (["==", "~=", "<="].includes(operator)) return { version: null, major };
    if (operator === "<") return { version: null, major: minor + patch > 0 ? major : major - 1 };
  }
  return ANY_RELEASE;
}

/** What a lock file says counts before what the manifest allows. */
export function lockedOr(locked: string | null | undefined, allowed: Release): Release {
  const release = exactly(locked);
  return release.major === null ? allowed : release;
}

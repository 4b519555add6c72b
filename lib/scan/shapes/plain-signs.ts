import { uniqueBy } from "@/lib/model/collections";
import type { TraitKind } from "@/lib/model/trait";
import type { Meaning } from "../evaluate/signs";
import type { Match, Shape } from "./shape";

const TRAITS: [Meaning, TraitKind][] = [
  ["keeps-sessions-in-memory", "memory-state"],
  ["limits-deliveries", "bounded-redelivery"],
  ["outbox", "outbox"],
  ["reports-telemetry", "telemetry-agent"],
  ["unbounded-pool", "unbounded-pool"],
  ["waits-for-clients", "unlimited-server"],
];

/** The meanings that are traits as they stand. Each subject is reported once. */
export const plainSigns: Shape = (_events, meanings) =>
  TRAITS.flatMap(([meaning, kind]) =>
    uniqueBy(meanings.sightings(meaning), ({ subject }) => subject).map((at): Match => ({
      kind,
      subject: at.subject,
      at,
      entries: [],
      ...(kind === "unbounded-pool" && { fix: ["limit", at.library] }),
    })),
  );

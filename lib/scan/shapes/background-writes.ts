import type { Reach } from "@/lib/model/call";
import { groupBy } from "@/lib/model/collections";
import { isRequest, isWrite, type Match, type Shape } from "./shape";
import { mentions } from "./words";

/** The ways in which a function waits for work that it started. `make` may be of a channel to wait on. */
export const JOINS =
  /^([wW]ait\w*|join|When(All|Any)|gather|allOf|all|allSettled|get|[rR]esult|GetResult|block\w*|make|Done)$/;

/** Writes that a request or a consumer starts and never waits for. */
export const backgroundWrites: Shape = (events) => {
  const writes = new Map(events.outbound.filter(isWrite).map((call) => [call.id, call]));
  const byName = groupBy(events.functions, ({ file, name }) => `${file.path} ${name}`);
  const isJoined = ({ path }: Reach): boolean =>
    path
      .flatMap((frame) => byName.get(`${frame.citation.file} ${frame.function}`) ?? [])
      .some((holder) => mentions(holder, JOINS));
  return events.entryPoints
    .filter((entry) => isRequest(entry) || entry.kind === "consumer")
    .flatMap((entry) =>
      entry.reaches.flatMap((reach): Match[] => {
        const call = reach.awaited ? undefined : writes.get(reach.call);
        const at = call && events.eventOf(call);
        if (!call || !at || isJoined(reach)) return [];
        return [{ kind: "background-write", subject: call.operation, at, calls: [call], entries: [entry] }];
      }),
    );
};

import { closuresIn } from "../../evaluate/callbacks";
import { enabledBy } from "../../evaluate/framework";
import type { Trigger } from "../../evaluate/machine";
import { UNKNOWN, argumentAt, stringOf } from "../../evaluate/values";

const REGISTRATIONS: [RegExp, Trigger["kind"]][] = [
  [/^(?:agenda|@hokify\/agenda)\b.*\.define$/, "timer"],
  [/^socket\.io\.Socket\.on$/, "rpc"],
];
const SOCKET_EVENT = /^(?:disconnect(?:ing)?|error)$/;

/** A function that is registered under a name: Agenda's jobs, and the messages of a Socket.IO server. */
export const namedHandlers = enabledBy(["agenda", "@hokify/agenda", "socket.io"], (analysis) => ({
  call(invocation) {
    const { callee, arguments: given, citation } = invocation;
    if (callee.kind !== "handle") return undefined;
    const name = stringOf(argumentAt(given, 0));
    if (name === "connection" && callee.path.startsWith("socket.io"))
      return analysis.callBack(
        argumentAt(given, 1),
        [analysis.handles.root("socket.io.Socket")],
        invocation,
        "detached",
      );
    const kind = REGISTRATIONS.find(([pattern]) => pattern.test(callee.path))?.[1];
    if (!kind || !name || SOCKET_EVENT.test(name)) return undefined;
    analysis.emit("trigger", { kind, name, citation, handlers: closuresIn(given, 1) });
    return UNKNOWN;
  },
}));

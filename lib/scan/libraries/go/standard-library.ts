import { decision, deployedText } from "../../evaluate/conditions";
import type { Framework } from "../../evaluate/framework";
import { testText } from "../common/builtins";
import { firstArgument, formatted, joinedBy, passingOn, settingNamed } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { deadlineOf, durationOf } from "../../evaluate/durations";
import { select } from "../../evaluate/select";
import {
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  type Handle,
  elementOf,
  stringOf,
  union,
  type Value,
} from "../../evaluate/values";

const UNITS = { Nanosecond: 1e-6, Microsecond: 1e-3, Millisecond: 1, Second: 1000, Minute: 60_000, Hour: 3_600_000 };
const UNCHANGED =
  "string int int32 int64 uint uint64 float64 time.Duration strconv.Atoi strconv.Itoa strconv.ParseInt strings.TrimSpace strings.TrimSuffix strings.TrimRight strings.TrimPrefix strings.ToLower strings.Split net/url.Parse net/url.ParseRequestURI";
const DERIVES_CONTEXT = /^(?:Start|StartSpan\w*|With\w+|\w*Context\w*|Extract)$/;
const LIMITS_REQUESTS = /^net\/http\.TimeoutHandler$|\/middleware\.(?:Context)?Timeout(?:WithConfig)?$/;
const NO_DEADLINE: Value = { kind: "context", deadline: null };

function urlText(url: Handle): Value {
  const part = (name: string): Value | undefined => select(url, [`.${name}`])?.value;
  return concatenate([
    part("Scheme") ?? constant("http"),
    constant("://"),
    part("Host") ?? UNKNOWN,
    constant("/"),
    part("Path") ?? constant(""),
  ]);
}

export const standardLibrary: Framework = (analysis) => {
  const withDeadline = ({ arguments: given, citation }: Invocation): Value => {
    analysis.emit("deadline", "context");
    return { kind: "context", deadline: deadlineOf(argumentAt(given, 1), citation, analysis) };
  };
  const test = ({ name, arguments: given }: Invocation): Value =>
    decision(testText(name, deployedText(argumentAt(given, 0), analysis), stringOf(argumentAt(given, 1))));
  return {
    values: Object.fromEntries(
      Object.entries(UNITS).map(([unit, milliseconds]) => [`time.${unit}`, { kind: "duration", milliseconds }]),
    ),
    functions: {
      ...passingOn(UNCHANGED),
      "os.Getenv": settingNamed,
      "os.LookupEnv": settingNamed,
      "cmp.Or": ({ arguments: given }) => union(given.map(({ value }) => value)),
      "fmt.Sprintf": formatted,
      "fmt.Sprint": joinedBy(""),
      "strings.HasPrefix": test,
      "strings.HasSuffix": test,
      "net.JoinHostPort": joinedBy(":"),
      "net/url.JoinPath": joinedBy("/"),
      "path.Join": joinedBy("/"),
      "time.ParseDuration": (invocation) => durationOf(firstArgument(invocation), "ms", analysis),
      "context.Background": () => NO_DEADLINE,
      "context.TODO": () => NO_DEADLINE,
      "context.WithoutCancel": () => NO_DEADLINE,
      "context.WithTimeout": withDeadline,
      "context.WithTimeoutCause": withDeadline,
      "context.WithDeadline": withDeadline,
      "golang.org/x/sync/errgroup.WithContext": (invocation) => ({
        kind: "list",
        items: [analysis.handles.root("golang.org/x/sync/errgroup.Group"), firstArgument(invocation)],
      }),
      append: ({ arguments: [list, ...added] }) => ({
        kind: "list",
        items: [elementOf(list?.value ?? UNKNOWN), ...added.map(({ value }) => value)],
      }),
    },
    called(handle, { receiver }) {
      if (LIMITS_REQUESTS.test(handle.path)) analysis.emit("deadline", "request");
      // Its result is an error that is checked, so it is not seen as a setter whose result is dropped.
      if (handle.name === "SetDeadline" && receiver?.kind === "handle") analysis.handles.attach(receiver, handle);
    },
    call(invocation) {
      const { name, callee, receiver } = invocation;
      const first = firstArgument(invocation);
      const isClient =
        callee.kind === "handle" &&
        callee.library !== null &&
        !callee.path.startsWith("google.golang.org/grpc/metadata");
      if (first.kind === "context" && !isClient && DERIVES_CONTEXT.test(name)) return first;
      if (name === "String" && receiver?.kind === "handle" && receiver.path === "net/url.URL") return urlText(receiver);
      // go-kit's middleware gives back an endpoint that calls the one that it was given.
      const isMiddleware = callee.kind === "handle" && callee.call && callee.path.startsWith("github.com/go-kit/kit/");
      if (isMiddleware && !isClient && (first.kind === "closure" || (first.kind === "handle" && first.library))) {
        if (first.kind === "handle") analysis.handles.attach(first, callee);
        return first;
      }
      if ((name === "ResolveReference" || name === "JoinPath") && receiver && receiver.kind !== "handle") {
        const path = first.kind === "handle" ? select(first, [".Path"])?.value : first;
        return concatenate([receiver, constant("/"), path ?? UNKNOWN]);
      }
      return name === "Add" && first.kind === "duration" ? first : undefined;
    },
  };
};

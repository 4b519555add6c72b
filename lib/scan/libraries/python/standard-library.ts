import { analysisOf } from "../../evaluate/analysis";
import { format } from "../../evaluate/arithmetic";
import { spreadInto } from "../../evaluate/expressions";
import type { Framework } from "../../evaluate/framework";
import { firstArgument, joinedBy, joinedUrl, passingOn } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import {
  ABSENT,
  argumentAt,
  concatenate,
  constant,
  elementOf,
  isAbsent,
  isEmpty,
  mapOptions,
  optionsOf,
  stringOf,
  union,
  UNKNOWN,
  type TypeValue,
} from "../../evaluate/values";
import type { ObjectValue, Value } from "../../evaluate/values";
import { ENTERED } from "../../languages/python/lower/context";
import { methodOn, openObject } from "../common/values";
import { forward, keyword } from "./values";

const UNCHANGED =
  "str int float list tuple sorted iter contextlib.closing copy.copy copy.deepcopy yarl.URL httpx.URL urllib.parse.quote urllib.parse.quote_plus";
const MILLISECONDS = { days: 864e5, hours: 36e5, minutes: 6e4, seconds: 1e3, milliseconds: 1 };

function isHttpClient(value: Value): boolean {
  return value.kind === "handle" && value.library?.operations.request !== undefined && !value.resultOf;
}

/** `getattr(requests, method)`. */
function anyRequest(client: Value, method: Value): Value {
  const run = (later: Invocation): Value => {
    const request = analysisOf(later.scope).member(client, "request", later.scope);
    return forward(request, [{ value: method }, ...later.arguments], later, "direct");
  };
  return { kind: "native", run };
}

/** Built-in functions, and the methods of strings and dictionaries that other languages lack. */
export const standardLibrary: Framework = (analysis) => {
  const updated = (dictionary: ObjectValue, { arguments: given }: Invocation): Value => {
    for (const { name, value } of given) {
      if (name) dictionary.fields.set(name, value);
      else spreadInto(dictionary, value);
    }
    return dictionary;
  };
  const onDictionary = (dictionary: ObjectValue, invocation: Invocation): Value | undefined => {
    const { name, arguments: given, scope } = invocation;
    const key = stringOf(argumentAt(given, 0));
    if (name === "update" || name === "from_mapping") return updated(dictionary, invocation);
    if (name === "copy")
      return updated(analysis.newObject(null), { ...invocation, arguments: [{ value: dictionary }] });
    if (name === "values") return { kind: "list", items: [...dictionary.fields.values()] };
    if (name === "items") return { kind: "list", items: [{ kind: "list", items: [UNKNOWN, elementOf(dictionary)] }] };
    if (!key || !/^(?:get|pop|setdefault)$/.test(name)) return undefined;
    const held = dictionary.fields.get("*") ?? analysis.member(dictionary, key, scope);
    const value = held.kind === "constant" && !isAbsent(held) ? held : union([held, argumentAt(given, 1)]);
    if (name === "setdefault") dictionary.fields.set(key, value);
    return value;
  };
  /** A wrapper whose `__getattr__` passes on the methods that it lacks. */
  const onProxy = (proxy: ObjectValue, type: TypeValue, invocation: Invocation): Value | undefined => {
    const lookUp = isEmpty(invocation.callee) && analysis.types.method(type, "__getattr__", proxy);
    const method = lookUp ? analysis.functions.resultOf(lookUp, [{ value: constant(invocation.name) }]) : ABSENT;
    return isEmpty(method) ? undefined : forward(method, invocation.arguments, invocation, "direct");
  };

  const onText = (text: Value, { name, arguments: given }: Invocation): Value | undefined => {
    const first = argumentAt(given, 0);
    if (name === "get_secret_value") return text;
    if (name === "join" && first.kind === "list")
      return concatenate(first.items.flatMap((item, index) => (index === 0 ? [item] : [text, item])));
    // Still an address, but no longer the setting's own text, so comparing it decides nothing.
    if (/^(?:lower|upper|replace|removesuffix|removeprefix|encode|decode|unicode_string|render_as_string)$/.test(name))
      return concatenate([text, constant("")]);
    if (name !== "format" || given.every((argument) => argument.name === undefined)) return undefined;
    return mapOptions(text, (pattern) => {
      const names = [...(stringOf(pattern) ?? "").matchAll(/\{(\w*)(?::[^}]*)?\}/g)];
      return format(
        pattern,
        names.map(([, key = ""]) => given.find((argument) => argument.name === key)?.value ?? UNKNOWN),
      );
    });
  };
  const timedelta = ({ arguments: given }: Invocation): Value => {
    const parts = Object.entries(MILLISECONDS).map(([unit, length]) => {
      const amount = unit === "days" ? argumentAt(given, 0, unit) : keyword(given, unit);
      return isAbsent(amount) ? 0 : (analysis.settings.numberOf(amount)?.value ?? Number.NaN) * length;
    });
    const milliseconds = parts.reduce((total, part) => total + part);
    return { kind: "duration", milliseconds: Number.isNaN(milliseconds) ? null : milliseconds };
  };

  return {
    functions: {
      ...passingOn(UNCHANGED),
      [ENTERED]: (invocation) =>
        mapOptions(firstArgument(invocation), (manager) => {
          const enter = methodOn(manager, "__enter__") ?? methodOn(manager, "__aenter__");
          const entered = enter ? forward(enter, [], invocation, "direct") : manager;
          return isEmpty(entered) ? manager : entered;
        }),
      dict: (invocation) => updated(analysis.newObject(null), invocation),
      getattr: ({ arguments: given, scope, citation }) => {
        const name = stringOf(argumentAt(given, 1));
        const clients = name ? [] : optionsOf(argumentAt(given, 0)).filter(isHttpClient);
        if (clients.length > 0) return union(clients.map((client) => anyRequest(client, argumentAt(given, 1))));
        const found = name ? analysis.member(argumentAt(given, 0), name, scope, citation.line) : UNKNOWN;
        const isInvented = found.kind === "handle" && !found.call && !found.library && given.length > 2;
        return union([isInvented ? ABSENT : found, argumentAt(given, 2)]);
      },
      next: (invocation) =>
        mapOptions(firstArgument(invocation), (source) => (source.kind === "list" ? elementOf(source) : source)),
      "typing.cast": ({ arguments: given }) => argumentAt(given, 1),
      "os.path.join": joinedBy("/"),
      "urllib.parse.urljoin": ({ arguments: given }) => joinedUrl(argumentAt(given, 0), argumentAt(given, 1), analysis),
      // A whole URL leads to the same place as its host does.
      "urllib.parse.urlparse": (invocation) => {
        const url = openObject(analysis);
        for (const part of ["hostname", "netloc"]) url.fields.set(part, firstArgument(invocation));
        return url;
      },
      "datetime.timedelta": timedelta,
      "functools.partial": ({ arguments: [work, ...bound] }) => ({
        kind: "native",
        run: (later) => forward(work?.value ?? UNKNOWN, [...bound, ...later.arguments], later, "direct"),
      }),
      // `wraps(original)` only copies names, and must not be taken to run the original.
      "functools.wraps": () => ({ kind: "native", run: firstArgument }),
    },
    call(invocation) {
      const { receiver, callee } = invocation;
      if (/^enter_(?:async_)?context$/.test(invocation.name)) return firstArgument(invocation);
      const method = methodOn(callee, "__call__");
      if (method) return analysis.apply({ ...invocation, callee: method });
      if (receiver?.kind === "object")
        return receiver.type ? onProxy(receiver, receiver.type, invocation) : onDictionary(receiver, invocation);
      return receiver && /^(?:constant|text|setting|union)$/.test(receiver.kind)
        ? onText(receiver, invocation)
        : undefined;
    },
  };
};

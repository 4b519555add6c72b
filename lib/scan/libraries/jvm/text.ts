import { lastName, someNode, type IrNode } from "../../ir/walk";
import { urlConnection } from "./jdk-http";
import type { Framework, LibraryFunction } from "../../evaluate/framework";
import { ALL_SETTINGS, firstArgument, formatted, settingNamed } from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import {
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  isAbsent,
  isVague,
  stringOf,
  union,
  type Value,
} from "../../evaluate/values";

const SAME_AS_ARGUMENT =
  /(?:^|\.)(?:URI\.create|URL|HttpUrl\.(?:parse|get)|(?:String|Integer|Long)\.(?:valueOf|toString|parse\w+)|requireNonNull|checkNotNull|Optional\.of\w*|UriTemplate|Mono\.just|Uri(?:Components)?Builder\.from(?:HttpUrl|UriString|Uri|Path)|URIBuilder)$/;
const KEEPS_ADDRESS =
  /^(?:build\w*|toUri\w*|toURI|toURL|toHttpUrl|encode|expand|query\w*|addQueryParameter|[as][de][dt]Parameter|newBuilder|port|get|orElseThrow|toASCIIString|getString)$/;
const ADDS_PATH = /^(?:path|pathSegment|resolve|addPathSegments?|setPath)$/;
const READS_SETTING =
  /(?:^|\.)(?:System\.(?:getenv|getProperty)|(?:Configurable)?Environment\.get(?:Required)?Property|[cC]onfig\.(?:property|get(?:Optional)?Value|getString))$/;

/** Whether a method is called on a URL that its function makes, rather than on one of a resource in the program. */
function isOnNewUrl({ expression: { callee }, scope }: Invocation): boolean {
  const makesUrl = (node: IrNode | undefined): boolean =>
    node?.kind === "call" && /^(?:URL|toURL)$/.test(lastName(node.callee));
  if (callee.kind !== "member") return false;
  const name = lastName(callee.object);
  const setsIt = (node: IrNode): boolean =>
    node.kind === "assign" && lastName(node.target) === name && makesUrl(node.value);
  return makesUrl(callee.object) || someNode(scope.activation.function.definition.body ?? [], setsIt);
}

/** Strings, addresses and settings, as the JDK and Spring build and read them. An address is held as its text. */
export const text: Framework = (analysis) => {
  const builders = new WeakSet<Value>();

  const readSetting: LibraryFunction = (invocation) => {
    const given = invocation.arguments.filter(({ value }) => value.kind !== "handle");
    return given.length === 0 ? ALL_SETTINGS : settingNamed({ ...invocation, arguments: given });
  };
  const byPath = (path: string, invocation: Invocation): Value | undefined => {
    const first = firstArgument(invocation);
    if (READS_SETTING.test(path)) return readSetting(invocation);
    if (/(?:^|\.)(?:String|MessageFormat)\.format$/.test(path)) return formatted(invocation);
    if (/(?:^|\.)UriComponentsBuilder\.newInstance$/.test(path)) return constant("");
    if (/(?:^|\.)URI$/.test(path) && invocation.arguments.length === 1) return first;
    if (/(?:^|\.)StringBu(?:ilder|ffer)$/.test(path)) {
      const builder: Value = { kind: "text", parts: invocation.arguments.length > 0 ? [first] : [] };
      builders.add(builder);
      return builder;
    }
    return SAME_AS_ARGUMENT.test(path) ? first : undefined;
  };
  const connectTo = (address: Value, invocation: Invocation): Value => {
    const connection = analysis.handles.call(
      analysis.handles.root(urlConnection.roots[0] ?? ""),
      [{ value: address }],
      invocation.citation,
    );
    if (invocation.name === "openConnection") return connection;
    return analysis.apply({
      ...invocation,
      callee: analysis.handles.member(connection, "getInputStream"),
      receiver: connection,
    });
  };
  const onText = (receiver: Value, invocation: Invocation): Value | undefined => {
    const { name } = invocation;
    const first = argumentAt(invocation.arguments, 0);
    if (name === "append" && receiver.kind === "text" && builders.has(receiver)) {
      receiver.parts.push(first === receiver ? UNKNOWN : concatenate([first]));
      return receiver;
    }
    if (name === "openConnection" || name === "openStream") return connectTo(receiver, invocation);
    if (name === "getOrDefault") return union([receiver, first]);
    if (name === "scheme" && stringOf(receiver) === "") return concatenate([first, constant("://")]);
    if (name === "host") return concatenate([receiver, first]);
    if (ADDS_PATH.test(name) && !isAbsent(first)) return concatenate([receiver, constant("/"), first]);
    return KEEPS_ADDRESS.test(name) ? receiver : undefined;
  };

  return {
    call(invocation) {
      const { callee, receiver, name } = invocation;
      // Only a URL has this method, whatever its text is.
      if (receiver && name === "openConnection" && isVague(callee)) return connectTo(receiver, invocation);
      if (receiver && name === "openStream" && isVague(callee) && isOnNewUrl(invocation))
        return connectTo(receiver, invocation);
      if (callee.kind === "handle") return callee.call || callee.resultOf ? undefined : byPath(callee.path, invocation);
      if (receiver?.kind === "settings" && name === "getOrDefault") return settingNamed(invocation);
      const isText =
        receiver && (receiver.kind === "text" || receiver.kind === "setting" || stringOf(receiver) !== undefined);
      return isText ? onText(receiver, invocation) : undefined;
    },
  };
};

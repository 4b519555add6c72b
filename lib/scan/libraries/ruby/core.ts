import { closuresIn } from "../../evaluate/callbacks";
import { spreadInto } from "../../evaluate/expressions";
import type { Framework } from "../../evaluate/framework";
import {
  ALL_SETTINGS,
  firstArgument,
  formatted,
  joinedBy,
  passingOn,
  protectSince,
} from "../../evaluate/library-functions";
import type { Invocation } from "../../evaluate/machine";
import { TOP_LEVEL } from "../../evaluate/program";
import { deadlineOf, durationOf } from "../../evaluate/durations";
import {
  UNKNOWN,
  argumentAt,
  concatenate,
  constant,
  isAbsent,
  stringOf,
  union,
  type ArgumentValue,
  type Closure,
  type TypeValue,
  type Value,
} from "../../evaluate/values";
import { BLOCK } from "../../languages/ruby/lower/lowering";
import { pathOf } from "../common/values";
import { applicationSettings, blockOf, keyword } from "./helpers";

const KEEPS_RECEIVER =
  /^(?:freeze|dup|presence|chomp|to_[sfih]|to_sym|squish|delete_suffix|with_indifferent_access|(?:deep_)?symbolize_keys)$/;
/** A URL stands for its own parts, since they are put together again. */
const URL_PART = /^(?:host|hostname|path|request_uri)$/;
const CONFIGURATION =
  /^(?:Rails\.(?:application\.config|configuration)|(?:Rails\.Application\.|Sinatra\.\w+\.)?(?:config|settings))$/;
const UNITS: Record<string, string> = { second: "s", minute: "min", hour: "h" };

/** Objects, blocks, the environment, URLs and time limits. */
export const core: Framework = (analysis) => {
  const runBlock = (invocation: Invocation, values: Value[] = []): Value =>
    analysis.callBack(blockOf(invocation) ?? UNKNOWN, values, invocation);
  const builtUrl = (invocation: Invocation): Value =>
    concatenate([constant("http://"), keyword(invocation, "host"), keyword(invocation, "path")]);

  /** Keywords that a method does not declare reach it as a hash, in its next parameter. */
  const withOptionsHash = (
    method: Closure | undefined,
    { arguments: given }: Invocation,
  ): ArgumentValue[] | undefined => {
    const keywords = given.filter(({ name }) => name !== undefined && name !== BLOCK);
    const parameters = method?.function.definition.parameters ?? [];
    const isDeclared = parameters.some((slot) => slot.keywords || keywords.some(({ name }) => name === slot.name));
    if (keywords.length === 0 || isDeclared || parameters.length === 0) return undefined;
    const hash = analysis.newObject(null);
    for (const { name = "", value } of keywords) hash.fields.set(name, value);
    return [...given.filter((argument) => !keywords.includes(argument)), { value: hash }];
  };
  // Without its receiver, the call that builds a library's base class is not taken for this one again.
  const construct = (type: TypeValue, invocation: Invocation): Value =>
    analysis.types.construct(type, {
      ...invocation,
      receiver: null,
      arguments: withOptionsHash(analysis.types.method(type, "initialize", type), invocation) ?? invocation.arguments,
    });
  const send = (receiver: Value, name: string, given: ArgumentValue[], invocation: Invocation): Value =>
    analysis.apply({
      ...invocation,
      name,
      arguments: given,
      callee: analysis.member(receiver, name, invocation.scope),
    });

  const onValue = (receiver: Value, invocation: Invocation): Value | undefined => {
    const { name, arguments: given, scope, citation } = invocation;
    const isText = ["text", "constant", "setting", "union"].includes(receiver.kind);
    const isMap = receiver.kind === "settings" || (receiver.kind === "object" && !receiver.type);
    const key = stringOf(firstArgument(invocation));
    const unit = UNITS[name.replace(/s$/, "")];
    if (KEEPS_RECEIVER.test(name) || (isText && URL_PART.test(name))) return receiver;
    if (isText && unit) return durationOf(receiver, unit, analysis);
    if (isMap && name === "fetch" && key)
      return union([
        analysis.member(receiver, key, scope, citation.line),
        blockOf(invocation) ? runBlock(invocation) : argumentAt(given, 1),
      ]);
    if (isMap && name === "merge") {
      const merged = analysis.newObject(null);
      spreadInto(merged, receiver);
      for (const { name: option, value } of given) {
        if (option === undefined) spreadInto(merged, value);
        else merged.fields.set(option, value);
      }
      return merged;
    }
    if (isMap && name === "dig")
      return given.reduce((value: Value, step) => analysis.member(value, stringOf(step.value) ?? "*", scope), receiver);
    if (receiver.kind === "closure" && name === "call") return analysis.apply({ ...invocation, callee: receiver });
    if (receiver.kind === "object" && name === "class") return receiver.type ?? UNKNOWN;
    if (receiver.kind === "type" && name === "new") return construct(receiver, invocation);
    if (receiver.kind === "type" && name === "instance") return analysis.types.instanceOf(receiver);
    if (/^(?:public_)?send$/.test(name) && key) return send(receiver, key, given.slice(1), invocation);
    const symbol = name === "tap" ? stringOf(keyword(invocation, BLOCK)) : undefined;
    if (symbol) {
      send(receiver, symbol, [], invocation);
      return receiver;
    }
    if (!blockOf(invocation) || !/^(?:tap|then|with)$/.test(name)) return undefined;
    const result = runBlock(invocation, [receiver]);
    return name === "tap" ? receiver : result;
  };

  return {
    values: { ENV: ALL_SETTINGS },
    functions: {
      ...passingOn("URI URI.parse Addressable.URI.parse Integer Float String"),
      "URI.join": joinedBy("/"),
      "File.join": joinedBy("/"),
      "URI.HTTP.build": builtUrl,
      "URI.HTTPS.build": builtUrl,
      format: formatted,
      sprintf: formatted,
      lambda: blockOf,
      proc: blockOf,
      "ConnectionPool.new": runBlock,
      "ConnectionPool.Wrapper.new": runBlock,
      "Timeout.timeout": (invocation) => {
        const [result, limit] = [runBlock(invocation), firstArgument(invocation)];
        if (!isAbsent(limit))
          protectSince(invocation, { deadline: deadlineOf(limit, invocation.citation, analysis, "s") });
        return result;
      },
      "Thread.new": (invocation) => analysis.callBack(blockOf(invocation) ?? UNKNOWN, [], invocation, "detached"),
    },
    callOwn(method, invocation) {
      const given = method.function.definition.body && withOptionsHash(method, invocation);
      return given ? analysis.functions.invoke(method, given, invocation, "direct") : undefined;
    },
    call(invocation) {
      const { callee, receiver, name, arguments: given, scope } = invocation;
      const path = pathOf(invocation);
      if (given.length === 0 && CONFIGURATION.test(path)) return applicationSettings(analysis);
      const { owner, function: linked } = scope.activation;
      // A class's method that an instance's namesake moved out of the class has its class in its name.
      if (name === "new" && receiver?.kind === "unknown" && !owner && linked.name.includes(".")) {
        const type = analysis.evaluate(
          { kind: "name", name: linked.name.slice(0, linked.name.lastIndexOf(".")) },
          scope,
        );
        if (type.kind === "type") return construct(type, invocation);
      }
      // What a class's body hands to its framework, such as a validation or a callback, does not run at start-up.
      const isMacro = receiver?.kind === "type" && linked.name === TOP_LEVEL && name !== "new";
      if (isMacro && closuresIn(given, 0).length > 0) return UNKNOWN;
      // Reading an attribute is a call.
      const holder = receiver ?? scope.activation.self;
      const stored = holder?.kind === "object" ? holder.fields : holder?.kind === "type" ? holder.statics : undefined;
      const isSetting = receiver?.kind === "handle" && receiver.path.startsWith("(configuration)");
      if (given.length === 0 && ((stored?.has(name) && !KEEPS_RECEIVER.test(name)) || isSetting)) return callee;
      return receiver ? onValue(receiver, invocation) : undefined;
    },
  };
};

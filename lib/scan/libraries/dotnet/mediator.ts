import type { Invocation } from "../../evaluate/machine";
import { groupBy } from "@/lib/model/collections";
import type { Framework } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import { UNKNOWN, optionsOf, union, type TypeValue, type Value } from "../../evaluate/values";
import { openObject } from "../common/values";
import { instanceOf, methodsNamed, ownTypeArgument } from "./helpers";

const HANDLER = /^I?(?:Request|Notification|Command|Query|DomainEvent)Handler$/;
const HANDLING_METHODS = ["Handle", "HandleAsync", "Execute", "ExecuteAsync"];
const OWN_MEDIATOR = /(?:Mediator|Dispatcher|Sender|(?:Command|Query)(?:Bus|Processor|Executor))$/;
const DISPATCHES = /^(?:Send|Publish|Dispatch|Execute|Query|Process)(?:Command|Query)?(?:Async)?$/;
const MEDIATOR = /^(?:IMediator|ISender|IPublisher|Mediator)\b|\.Mediator$/;

/** MediatR and its imitators, which pass a message to its handlers inside the process. */
export const mediator: Framework = (analysis) => {
  let handlers: Map<string, { type: TypeValue; message: string }[]> | undefined;
  const indexHandlers = (): NonNullable<typeof handlers> => {
    const classes = analysis.types.all().filter(({ definition }) => !definition.interface);
    const pairs = classes.flatMap((type) =>
      type.definition.bases.flatMap(({ name, arguments: [message] = [] }) =>
        HANDLER.test(name) && message ? [{ type, message: message.name }] : [],
      ),
    );
    return groupBy(pairs, ({ message }) => message);
  };
  /** Undefined when the message's handlers are not known. */
  const dispatch = (invocation: Invocation): Value | undefined => {
    const index = (handlers ??= indexHandlers());
    const results = optionsOf(firstArgument(invocation)).flatMap((message) => {
      const named = (message.kind === "object" && message.type && index.get(message.type.definition.name)) || [];
      // A request has one handler. Several mean that messages share a name, such as a nested `Command`.
      if (invocation.name.startsWith("Send") && new Set(named.map(({ type }) => type)).size > 1) return [];
      const methods = named.flatMap(({ type }) => methodsNamed(instanceOf(type, analysis), HANDLING_METHODS));
      return methods.map((method) => analysis.callBack(method, [message], invocation));
    });
    return results.length > 0 ? union(results) : undefined;
  };

  return {
    // A dispatcher of the service's own finds the handler by reflection.
    callOwn: ({ owner }, invocation) =>
      DISPATCHES.test(invocation.name) && OWN_MEDIATOR.test(owner?.definition.name ?? "")
        ? dispatch(invocation)
        : undefined,
    call(invocation) {
      const { name, receiver } = invocation;
      // A message is often mapped from a request, by Mapster or AutoMapper.
      const mapped = /^(?:Adapt|Map)$/.test(name) && ownTypeArgument(invocation, -1);
      if (mapped) return openObject(analysis, mapped);
      if (!/^(?:Send|Publish)(?:Async)?$/.test(name) || receiver?.kind !== "handle" || !MEDIATOR.test(receiver.path))
        return undefined;
      return dispatch(invocation) ?? UNKNOWN;
    },
  };
};

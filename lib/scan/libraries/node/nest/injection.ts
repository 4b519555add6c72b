import type { Citation } from "@/lib/model/citation";
import type { Slot } from "../../../ir/nodes";
import { recordOperation } from "../../../evaluate/library-calls";
import { enabledBy } from "../../../evaluate/framework";
import { firstArgument, settingNamed } from "../../../evaluate/library-functions";
import type { Invocation, Scope } from "../../../evaluate/machine";
import {
  UNKNOWN,
  argumentAt,
  stringOf,
  union,
  type Handle,
  type TypeValue,
  type Value,
} from "../../../evaluate/values";
import { fieldOf } from "../../common/values";
import { valueAt } from "../config-trees";
import { Providers, flattened } from "./providers";

const MICROSERVICES = "@nestjs/microservices";
const CLIENTS: Record<string, string> = {
  TCP: "ClientTCP",
  RMQ: "ClientRMQ",
  KAFKA: "ClientKafka",
  NATS: "ClientNats",
  REDIS: "ClientRedis",
  MQTT: "ClientMqtt",
};

/** NestJS's injector: custom providers, loaded configuration, and the clients that modules register. */
export const nestInjection = enabledBy(["@nestjs"], (analysis) => {
  const { handles } = analysis;
  const providers = new Providers(analysis);
  const loaders: Value[] = [];

  const clientOf = (registration: Value, citation: Citation): Handle => {
    const transport = fieldOf(registration, "transport");
    const options = fieldOf(registration, "options");
    const name = transport.kind === "handle" ? transport.name : "TCP";
    if (name === "GRPC")
      return handles.call(handles.root("grpc.Client"), [{ value: fieldOf(options, "url") }], citation);
    return handles.call(
      handles.root(`${MICROSERVICES}.${CLIENTS[name] ?? "ClientProxy"}`),
      [{ value: options }],
      citation,
    );
  };
  const registerClients = (registrations: Value, { citation }: Invocation, isAsync: boolean): Value => {
    const listed = registrations.kind === "object" ? fieldOf(registrations, "clients") : registrations;
    for (const entry of flattened(listed))
      providers.add(fieldOf(entry, "name"), () => clientOf(isAsync ? providers.optionsFrom(entry) : entry, citation));
    return UNKNOWN;
  };
  const listen = (invocation: Invocation): void => {
    const client = clientOf(
      invocation.arguments.at(invocation.name === "createMicroservice" ? 1 : 0)?.value ?? UNKNOWN,
      invocation.citation,
    );
    const connect = client.library?.target && handles.member(client, "connect");
    if (connect && connect.kind === "handle")
      recordOperation(handles.call(connect, [], invocation.citation), "connect", invocation);
  };
  const loaded = (loader: Value): Value => (loader.kind === "closure" ? analysis.functions.resultOf(loader) : loader);
  const registerAs = ({ arguments: given }: Invocation): Value => {
    const section = analysis.newObject(null);
    const values = loaded(argumentAt(given, 1));
    section.fields.set(stringOf(argumentAt(given, 0)) ?? "", values).set("KEY", values);
    providers.add(values, () => values);
    loaders.push(section);
    return section;
  };
  const getSetting = (invocation: Invocation): Value => {
    providers.modules();
    const key = stringOf(firstArgument(invocation)) ?? "";
    const found = union(loaders.map((loader) => valueAt(loaded(loader), key)));
    return found.kind === "unknown" ? settingNamed(invocation) : found;
  };

  const injected = (slot: Slot, scope: Scope, owner: TypeValue | null): Value | undefined => {
    const annotation = slot.annotations?.find(({ name }) => name === "Inject" || name === "Client");
    const call = annotation && analysis.annotation(annotation, scope).call;
    if (call) {
      const token = argumentAt(call.arguments, 0);
      return annotation.name === "Client" ? clientOf(token, call.citation) : providers.get(token);
    }
    if (slot.type?.name !== "HttpService" || !owner) return undefined;
    const registration = providers
      .importsFor(owner)
      .find((module) => module.kind === "handle" && module.path.endsWith("HttpModule.register"));
    const options = registration?.kind === "handle" ? registration.call : null;
    return options ? handles.call(handles.root("axios.create"), options.arguments, options.citation) : undefined;
  };

  return {
    functions: {
      "@nestjs/config.registerAs": registerAs,
      "@nestjs/config.ConfigService.get": getSetting,
      "@nestjs/config.ConfigService.getOrThrow": getSetting,
      "@nestjs/config.ConfigModule.forRoot": (invocation) => {
        loaders.push(...flattened(fieldOf(firstArgument(invocation), "load")));
        return UNKNOWN;
      },
      [`${MICROSERVICES}.ClientsModule.register`]: (call) => registerClients(firstArgument(call), call, false),
      [`${MICROSERVICES}.ClientsModule.registerAsync`]: (call) => registerClients(firstArgument(call), call, true),
      [`${MICROSERVICES}.ClientProxyFactory.create`]: (call) => clientOf(firstArgument(call), call.citation),
    },
    call(invocation) {
      const { name, receiver, scope } = invocation;
      const plain = /^(forRoot|register)Async$/.exec(name)?.[1];
      if (!plain || receiver?.kind !== "handle") return undefined;
      const options = [{ value: providers.optionsFrom(firstArgument(invocation)) }];
      return analysis.apply({
        ...invocation,
        name: plain,
        callee: analysis.member(receiver, plain, scope),
        arguments: options,
      });
    },
    called(handle, invocation) {
      if (/^(?:create|connect)Microservice$/.test(handle.name)) listen(invocation);
      const isGrpc = handle.library === handles.grpc || handle.path.includes("ClientGrpc");
      if (handle.name !== "getService" || !isGrpc) return;
      handle.library = handles.grpc;
      handle.rpcService = stringOf(firstArgument(invocation)) ?? invocation.expression.typeArguments?.[0]?.name ?? null;
    },
    inject: injected,
    discover: () => void providers.modules(),
  };
});

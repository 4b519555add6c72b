import type { Analysis } from "../../evaluate/analysis";
import { perService } from "../common/service";
import { HTTP_CLIENT, asyncWebRequest, httpClient, webRequest } from "./http";
import { UNDETERMINED } from "../defaults";
import type { Framework } from "../../evaluate/framework";
import type { Invocation } from "../../evaluate/machine";
import { UNKNOWN, type Handle, type TypeValue, type Value } from "../../evaluate/values";
import { containerOf } from "./container";
import {
  chained,
  configure,
  freshCall,
  instanceOf,
  isInBrowser,
  ownTypeArgument,
  textArgument,
  typeArguments,
} from "./helpers";
import { addResilience, mayRetry } from "./http-resilience";

const REGISTERS = /^Add(?:HttpClient|RefitClient|GrpcClient|HttpServiceReference|GrpcServiceReference)$/;
const CONFIGURES = /^(?:Add(?:Http|Grpc)Client|ConfigureHttpClient|ConfigureChannel)$/;

/** `IHttpClientFactory`. A client is built when it is first asked for, by replaying the calls that registered it. */
class ClientFactory {
  /** The calls on each name's builder. A typed client's name is that of its type. */
  readonly steps = new Map<string, Invocation[]>();
  readonly defaults: Invocation[] = [];
  /** The name of the client that each class is given. */
  readonly typed = new Map<string, string>();
  private readonly built = new Map<string, Handle>();

  constructor(private readonly analysis: Analysis) {}

  named(name: string, start?: Handle): Handle {
    const known = this.built.get(name);
    if (known) return known;
    const { handles } = this.analysis;
    const steps = this.steps.get(name) ?? [];
    const type = start ?? handles.root(HTTP_CLIENT);
    const client = steps[0] ? handles.call(type, [], steps[0].citation) : handles.derive(type);
    this.built.set(name, client);
    for (const step of [...this.defaults, ...steps]) {
      if (CONFIGURES.test(step.name)) configure(client, step);
      else if (step.name.endsWith("ServiceReference")) handles.attach(client, freshCall("ForAddress", step));
      else addResilience(client, step);
    }
    return client;
  }

  /** For a client whose name could not be told, and which may be any that is registered. */
  unidentified(): Handle {
    const client = this.analysis.handles.derive(this.named(""));
    if ([...this.steps.values()].flat().some(mayRetry)) client.library = { ...httpClient, retry: UNDETERMINED };
    return client;
  }

  givenTo(type: TypeValue | null): Handle | undefined {
    const name = type && this.typed.get(type.definition.name);
    return name ? this.named(name) : undefined;
  }
}

export const clientFactoryOf = perService((analysis) => new ClientFactory(analysis));

export const httpClients: Framework = (analysis) => {
  const factory = clientFactoryOf(analysis);
  const hasServerCode = analysis.files.some(
    ({ path, marks }) => path.endsWith("/Program.cs") && !marks?.includes("browser"),
  );
  const builders = new Map<Value | null, { name: string; steps: Invocation[] }>();
  const builderOf = (name: string, steps: Invocation[], invocation: Invocation): Handle => {
    const builder = freshCall("IHttpClientBuilder", invocation);
    builders.set(builder, { name, steps });
    return builder;
  };
  const addTyped = (name: string, invocation: Invocation): void => {
    const types = typeArguments(invocation);
    const implementation = ownTypeArgument(invocation, -1);
    for (const type of types) factory.typed.set(type.name, name);
    if (types[0] && implementation && !implementation.definition.interface)
      containerOf(analysis).register(types[0], () => instanceOf(implementation, analysis));
    else if (types[0] && !implementation && invocation.name === "AddHttpClient")
      containerOf(analysis).register(types[0], () => generatedClient(factory.named(name), analysis));
  };
  const register = (invocation: Invocation): Value => {
    const [type] = typeArguments(invocation);
    const name = (invocation.name.endsWith("Reference") ? undefined : textArgument(invocation)) ?? type?.name ?? "";
    const steps = [...(factory.steps.get(name) ?? []), invocation];
    factory.steps.set(name, steps);
    if (type && invocation.name.includes("Grpc"))
      containerOf(analysis).register(type, () => factory.named(name, stubType(type.name, analysis)));
    else addTyped(name, invocation);
    return builderOf(name, steps, invocation);
  };

  return {
    call(invocation) {
      const { name, receiver, arguments: given } = invocation;
      const builder = builders.get(receiver);
      if (builder) {
        if (name === "AddTypedClient") addTyped(builder.name, invocation);
        else builder.steps.push(invocation);
        return chained(invocation);
      }
      if (REGISTERS.test(name))
        return isInBrowser(invocation.scope) && hasServerCode ? chained(invocation) : register(invocation);
      if (name === "ConfigureHttpClientDefaults") {
        analysis.callBack(given[0]?.value ?? UNKNOWN, [builderOf("", factory.defaults, invocation)], invocation);
        return chained(invocation);
      }
      if (name !== "CreateClient" || receiver?.kind !== "handle" || !/(?:Http|Grpc)ClientFactory/.test(receiver.path))
        return undefined;
      const wanted = given.length === 0 ? "" : textArgument(invocation);
      const [stub] = typeArguments(invocation);
      return wanted === undefined
        ? factory.unidentified()
        : factory.named(wanted, stub && stubType(stub.name, analysis));
    },
    called(handle) {
      if (handle.library === webRequest && handle.name.endsWith("Async")) handle.library = asyncWebRequest;
    },
    inject({ type }, { activation: { self } }, owner) {
      if (!type || !["HttpClient", HTTP_CLIENT].includes(type.name)) return undefined;
      const typed = factory.givenTo(self?.kind === "object" ? self.type : owner);
      return typed ?? containerOf(analysis).resolve(type) ?? factory.unidentified();
    },
  };
};

/** Registering it says that it is a gRPC client, even when its .proto file is in a package. */
function stubType(name: string, { handles }: Analysis): Handle {
  const type = handles.derive(handles.root(name));
  type.library = handles.grpc;
  type.rpcService ??= name.replace(/Client$/, "");
  return type;
}

/** A typed client whose class is generated or in a package. Each of its methods is a request through its `HttpClient`. */
function generatedClient(client: Handle, { handles }: Analysis): Handle {
  const generated = handles.derive(client);
  generated.library &&= { ...generated.library, operations: { request: "*Async" }, url: [], method: undefined };
  return generated;
}

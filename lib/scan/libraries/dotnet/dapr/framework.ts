import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import type { Analysis } from "../../../evaluate/analysis";
import { isOperation } from "../../../evaluate/library";
import { HTTP_CLIENT, httpClient } from "../http";
import { WITHOUT_POLICIES, daprClient } from "./clients";
import { isNamed } from "../../../evaluate/names";
import { enabledBy } from "../../../evaluate/framework";
import { annotationText } from "../../common/annotated";
import type { Invocation } from "../../../evaluate/machine";
import { daprComponents } from "../../common/dapr/sidecar";
import { UNKNOWN, argumentAt, concatenate, constant, type Handle, type Value } from "../../../evaluate/values";
import { callThrough } from "../declared-calls";
import { attributeNamed, freshCall, ownClasses, textArgument } from "../helpers";
import { Files } from "../../../documents/files";
import { UNDETERMINED } from "../../defaults";
import type { SourceTree } from "../../../sources/source-tree";

const withPolicies = new WeakMap<SourceTree, boolean>();

function hasPolicies({ tree }: Analysis): boolean {
  return remembered(withPolicies, tree, () => {
    const files = new Files(tree);
    return files
      .named(/\.(?:ya?ml|bicep|tf)$/)
      .some((path) => /kind:\s*Resiliency|resiliencyPolicies/.test(files.text(path)));
  });
}

/** Calls through a Dapr sidecar, which lead to the application or the component that they name. */
export const dapr = enabledBy(["Dapr"], (analysis) => {
  const subscribe = (component: string | undefined, topic: string | undefined, citation: Citation): void => {
    const subscription = analysis.handles.derive(analysis.handles.root("Subscription"));
    leadToComponent(subscription, component, analysis);
    callThrough(subscription, { operation: `consume ${topic ?? "{}"}`, effect: "consume", citation }, analysis);
  };
  return {
    call(invocation) {
      const { name, arguments: given, citation } = invocation;
      if (name === "WithTopic" && given.length > 1)
        subscribe(textArgument(invocation), analysis.settings.describe(argumentAt(given, 1)), citation);
      if (name === "CreateInvokeMethodRequest") return requestOf(invocation);
      if (!/^CreateInvok(?:e|able)HttpClient$/.test(name)) return undefined;
      const base = { name: "BaseAddress", value: urlOf(given[0]?.value ?? UNKNOWN) };
      const client = freshCall(HTTP_CLIENT, { ...invocation, arguments: [base] });
      client.library = { ...httpClient, retry: hasPolicies(analysis) ? UNDETERMINED : WITHOUT_POLICIES.retry };
      return client;
    },
    called(handle, invocation) {
      if (handle.library !== daprClient || handle.resultOf) return;
      if (!isOperation(daprClient, handle.name)) return;
      if (!hasPolicies(analysis)) handle.library = { ...daprClient, ...WITHOUT_POLICIES };
      const first = argumentAt(invocation.arguments, 0);
      if (!isNamed(daprClient.operations.request, handle.name))
        leadToComponent(handle, textArgument(invocation), analysis);
      else if (first.kind !== "handle" || first.name !== "Invocation")
        analysis.handles.attach(handle, requestOf(invocation));
    },
    discover() {
      for (const { definition, scope, file } of ownClasses(analysis)) {
        for (const topic of definition.methods.flatMap(
          ({ annotations }) => attributeNamed(annotations, /^Topic$/) ?? [],
        )) {
          const citation = { file: file.path, line: topic.line };
          subscribe(annotationText(topic, ["(0)"], scope), annotationText(topic, ["(1)"], scope), citation);
        }
      }
    },
  };
});

function urlOf(appId: Value): Value {
  return concatenate([constant("http://"), appId]);
}

/** The request that an optional HTTP method, an application's id and a path make. */
function requestOf(invocation: Invocation): Handle {
  const [first, ...others] = invocation.arguments.map(({ value }) => value);
  const hasMethod = first?.kind === "handle" && first.path.startsWith("HttpMethod.");
  const [appId = UNKNOWN, path = UNKNOWN] = hasMethod ? others : [first, ...others];
  const url = { name: "url", value: concatenate([urlOf(appId), constant("/"), path]) };
  const method = { name: "method", value: hasMethod ? first : constant("POST") };
  return freshCall("Invocation", { ...invocation, arguments: [url, method] });
}

function leadToComponent(handle: Handle, component: string | undefined, analysis: Analysis): void {
  const technology = daprComponents(analysis.tree).get(component ?? "")?.technology;
  if (technology)
    handle.library = {
      ...(handle.library ?? daprClient),
      url: [],
      target: { kind: technology.kind, technology: technology.id },
    };
}

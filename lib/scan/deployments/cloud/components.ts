import { groupBy, uniqueBy } from "@/lib/model/collections";
import { wordsIn } from "@/lib/model/name-hints";
import { technologyNamed } from "../catalog/technologies";
import type { Value } from "../../documents/value";
import { autoscalerLoads } from "../kubernetes/scaling";
import { type Component, component } from "../reader";
import { identitiesOf, planOf, probesOf, scaleOf, settingsOf } from "./compute";
import { backupOf, redundancyOf } from "./durability";
import { fieldsOf, type Inventory, knownField } from "./inventory";
import type { Resource } from "./language/evaluator";
import { isKnown } from "./language/unknowns";
import { nodeTypeOf } from "./resource-types";

/** Symbols that say what sort of resource it is, and not which. */
const GENERIC_SYMBOL =
  /^(this|main|default|example|resources?|app|site|account|server|service|namespace|(app-service|container-app|web-app|function-app|functions|managed-identity|identity|user-identity)(-module|-resource|-upsert)?)$/;
const GATEWAYS = new Set(["front-door", "application-gateway", "api-management"]);

export function componentsOf(inventory: Inventory): Component[] {
  const nodes = inventory.declared.filter(isNode);
  const byTechnology = groupBy(
    uniqueBy(nodes, (node) => `${node.type} ${symbolOf(node)}`),
    technologyOf,
  );
  const names = new Map(
    nodes.map((resource) => {
      const technology = technologyOf(resource);
      const isAlone = technology !== null && byTechnology.get(technology)?.length === 1;
      return [
        resource,
        knownField(resource.body.get("tags"), "azd-service-name").text ||
          literalName(resource) ||
          (isAlone ? technology : symbolOf(resource)),
      ];
    }),
  );
  const nameOf = (resource: Resource | null): string | undefined => (resource ? names.get(resource) : undefined);
  const components = nodes.map((resource) => describe(resource, inventory, nameOf));
  // One declaration deployed several times, as to two regions, is one component. What holds of a copy may not hold of all.
  return [...groupBy(components, ({ name, technology }) => `${name} ${technology}`).values()].map(
    ([first, ...copies]) =>
      copies.length === 0 ? first : { ...first, workload: { ...first.workload, replicas: null, redundancy: null } },
  );
}

function isNode(resource: Resource): boolean {
  const technology = technologyOf(resource);
  if (technology === "sqlserver") return literalName(resource) !== "master";
  // A plain CDN profile has the same type as Front Door.
  if (resource.type === "Microsoft.Cdn/profiles")
    return !/_(Microsoft|Akamai|Verizon)$/.test(resource.body.get("sku", "name").text ?? "");
  return nodeTypeOf(resource.type) !== null && technology !== "sql";
}

function literalName({ body }: Resource): string | null {
  const name = body.get("name").or(body.get("identifier"));
  return isKnown(name) ? (name.text?.split("/").at(-1) ?? null) : null;
}

/** The innermost symbol that tells this resource from others of its sort. */
function symbolOf({ symbols }: Resource): string {
  const names = symbols.map((symbol) => wordsIn(symbol).join("-"));
  return names.findLast((name) => !GENERIC_SYMBOL.test(name)) ?? names[0] ?? "resource";
}

function technologyOf({ type, body }: Resource): string | null {
  const technology = nodeTypeOf(type)?.technology ?? null;
  const kind = body.get("kind").text ?? "";
  if (technology === "cosmosdb" && kind === "MongoDB") return "mongodb";
  if (technology === "azure-ai-services" && /^(OpenAI|AIServices)$/.test(kind)) return "openai";
  const engine = /postgres|mysql|mariadb|sqlserver|oracle|memcached/i.exec(
    knownField(body, "engine", "databaseVersion").text ?? "",
  )?.[0];
  return technologyNamed(engine ?? null)?.id ?? technology;
}

function describe(
  resource: Resource,
  inventory: Inventory,
  nameOf: (resource: Resource | null) => string | undefined,
): Component {
  const { type, body, citation } = resource;
  const name = nameOf(resource) ?? "";
  const technology = technologyOf(resource);
  const bodies = inventory.bodiesOf(resource);
  const shared = {
    aliases: [symbolOf(resource), literalName(resource) ?? name],
    technology,
    azureResourceType: type.startsWith("Microsoft.") ? type : null,
  };
  const redundancy = redundancyOf(planOf(resource, inventory)?.body ?? body);
  if (technology !== null) {
    const isGateway = GATEWAYS.has(technology);
    const backendsIn = (value: Value): Component["routesTo"] =>
      inventory
        .referredBy(value)
        .flatMap((other) =>
          nodeTypeOf(other.type)?.technology === null
            ? [{ target: nameOf(other) ?? "", citation: value.citation }]
            : [],
        );
    const backends = isGateway
      ? bodies.flatMap((part) => fieldsOf(part, "hostName", "address", "fqdn", "fqdns", "url", "serviceUrl"))
      : [];
    const isStore = technologyNamed(technology)?.kind === "datastore";
    return component(name, type, citation, {
      ...shared,
      routesTo: backends.flatMap(backendsIn),
      workload: { redundancy, backup: isStore ? backupOf(bodies) : null, exposed: isGateway },
    });
  }
  const scale = scaleOf(resource, inventory);
  const port = knownField(body, "targetPort", "ingressTargetPort").integer;
  const isSite = type.startsWith("Microsoft.Web/");
  const [access] = fieldsOf(body, "publicNetworkAccess", "publicNetworkAccessEnabled");
  const ownName = literalName(resource);
  return component(name, type, citation, {
    ...shared,
    hosts: [
      ...(ownName ? [isSite ? `${ownName}.azurewebsites.net` : ownName] : []),
      ...knownField(body, "appId").texts,
    ],
    settings: settingsOf(resource, inventory, nameOf),
    identities: identitiesOf(resource, inventory, (identity) => literalName(identity) ?? symbolOf(identity)),
    loads: autoscalerLoads(scale.autoscaler),
    workload: {
      ...scale,
      redundancy,
      image: knownField(body, "image", "dockerImageName").text,
      ports: port ? [{ port, published: null }] : [],
      exposed: isSite
        ? !access || /^(true|enabled)$/i.test(access.text ?? "")
        : knownField(body, "external", "externalEnabled", "ingressExternal").isTrue,
      probes: probesOf(bodies),
      limits: { cpu: knownField(body, "cpu").text, memory: knownField(body, "memory").text },
    },
  });
}

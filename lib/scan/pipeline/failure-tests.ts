import { basename } from "node:path/posix";
import type { Trait } from "@/lib/model/trait";
import type { Topology } from "../deployments/topology";
import { languageOf } from "../languages";
import type { SourceTree } from "../sources/source-tree";

const LONGEST_LINE = 400;

/** The ways in which tests make a stand-in fail. Tests are not parsed, so these are matched as text. */
const INJECTS_FAILURE = new RegExp(
  [
    /mockRejectedValue|\.rejects\(|\.throws\(new|replyWithError|Promise\.reject\(|HttpResponse\.error\(|\.destroy\(\)/,
    /Return\(.*(errors\.New|fmt\.Errorf|status\.Error|[eE]rr[A-Z])|WillReturnError|(WriteHeader|http\.Error)\(.*Status(Internal|Service|BadGateway)/,
    /\b[eE]rr\w*:\s+(errors\.New|fmt\.Errorf)|return .*(errors\.New|status\.Errorf?)\(/,
    /side_effect\s*=.*(Error|Exception|Timeout)|exc=\w/,
    /thenThrow|doThrow|willThrow|withFault|serverError\(|withServerError|(Mono|Flux)\.error\(|set(Response|Status)Code\(5/,
    /\.Throws(Async)?[(<](?!.*=>)|HttpStatusCode\.(ServiceUnavailable|InternalServerError|BadGateway)/,
    /(reply|writeHead|withStatus|status)\(5\d\d|[Tt]oxiproxy|Simmy|AddChaos/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** A test project often lies beside its service, under a name that holds the service's: `Orders.Api.Tests`. */
function servicesTestedBy(file: string, topology: Topology): readonly string[] {
  const owners = topology.servicesAt(file);
  if (owners.length > 0) return owners;
  const services = topology.nodes().flatMap(({ id, folder }) => (folder ? { id, folder } : []));
  const named = services.filter(({ folder }) => file.toLowerCase().includes(basename(folder).toLowerCase()));
  return (named.length > 0 ? named : services).map(({ id }) => id);
}

/** For each service, the first test that makes a dependency fail. */
export function findFailureTests(tree: SourceTree, topology: Topology): Trait[] {
  const traits = new Map<string, Trait>();
  for (const { path } of tree.files.filter((file) => file.role === "test" && languageOf(file.path))) {
    const untested = servicesTestedBy(path, topology).filter((node) => !traits.has(node));
    const lines = untested.length > 0 ? (tree.read(path) ?? "").split("\n") : [];
    const index = lines.findIndex((line) => INJECTS_FAILURE.test(line.slice(0, LONGEST_LINE)));
    if (index < 0) continue;
    for (const node of untested) {
      const citations: Trait["citations"] = [{ file: path, line: index + 1 }];
      traits.set(node, {
        kind: "failure-test",
        node,
        function: null,
        subject: path,
        calls: [],
        entryPoints: [],
        citations,
      });
    }
  }
  return [...traits.values()];
}

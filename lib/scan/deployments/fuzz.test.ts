import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseYaml } from "../documents/yaml";
import { deploymentOf, read } from "./testing/read";

const locate = (line: number) => ({ file: "a.yaml", line });

const FRAGMENTS: Record<string, string> = {
  "compose.yaml":
    "services:|\n  a:|\n    image: redis|\n    build: .|\n    extends: a|\n    ports: |\n    environment: |${A:-|}|$|[|]| &a | *a|<<: |!reset |1",
  "chart/templates/a.yaml":
    '{{ |{{- | }}| -}}|if |range |with |else|end|define |include |"a"| .Values|$a| := |(|)|toYaml |dict |default |indent |9|\n|a: ',
  "main.bicep":
    "param |var |resource |module |a| 'Microsoft.Cache/redis@1'| 'main.bicep'| = |{|}|[|]|for |in |if |(|)|'|${|: | ? |.|\n|union(|zones|@|1",
  "main.tf":
    'resource "azurerm_redis_cache" "a" |locals |module "a" |{|}|a| = |count|for_each|local.a|[|]|for |in |: |"|${|<<E\n|E\n|merge(|)|\n|1',
  "nginx.conf":
    "location |upstream |server |proxy_pass |set |http://|a|$a|${A}| |{|}|;|#|\"|'|\n|proxy_read_timeout |5s",
  Dockerfile: 'FROM |ARG |ENV |COPY |EXPOSE |HEALTHCHECK |a| AS |=|$a|${|}|\\|"|<<E|\n| ',
};

/** Sound files, which the test damages in a few places so that it gets past the first line of each parser. */
const SOUND: Record<string, string> = {
  "compose.yaml":
    "services:\n  a:\n    image: redis\n    ports: ['1:2']\n    volumes: [a:/b]\n    environment: [A=b]\n",
  "chart/templates/a.yaml": `{{- range $a := list "a" }}\n${deploymentOf("{{ $a }}x", { spec: "replicas: {{ default 1 .Values }}" })}{{ end }}`,
  "main.bicep": "param a array = ['1']\nresource b 'Microsoft.Cache/redis@1' = if (true) {\n  zones: union(a, [])\n}\n",
  "main.tf": 'locals {\n  a = ["1"]\n}\nresource "azurerm_redis_cache" "b" {\n  zones = concat(local.a, [])\n}\n',
  "nginx.conf": "upstream a { server b; }\nserver {\n  location / { proxy_pass http://a; }\n}\n",
  Dockerfile: "ARG a=node\nFROM $a AS b\nENV C=d\nCOPY . .\nEXPOSE 1\n",
};

/** The words of the engine's own faults, which no user should be shown as a reason. */
const ENGINE_FAULT = /cannot read prop|is not a function|is not iterable|undefined/i;

describe("damaged text", () => {
  it.each(Object.entries(FRAGMENTS))(
    "in %s is read or skipped with a reason, and cited within the file",
    async (path, fragments) => {
      const edit = fc.record({ at: fc.nat(400), cut: fc.nat(4), insert: fc.constantFrom("", ...fragments.split("|")) });
      const text = fc
        .array(edit, { maxLength: 4 })
        .map((edits) =>
          edits.reduce(
            (content, { at, cut, insert }) => [...content].toSpliced(at % (content.length + 1), cut, insert).join(""),
            SOUND[path],
          ),
        );
      const property = fc.asyncProperty(text, async (content) => {
        const { topology, calls, skipped } = await read({ "chart/Chart.yaml": "name: a", [path]: content });
        const lines = [...topology.workloads.map(({ citation }) => citation), ...calls].map(({ line }) => line);
        expect(lines.filter((line) => line < 1 || line > content.split("\n").length)).toEqual([]);
        expect(skipped.filter(({ reason }) => ENGINE_FAULT.test(reason))).toEqual([]);
      });
      await fc.assert(property, { seed: 20_260_101, numRuns: 200 });
    },
    60_000,
  );
});

describe("hostile YAML", () => {
  it("refuses aliases that multiply", () => {
    const levels = Array.from({ length: 30 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
    expect(() => parseYaml(`a0: &a0 x\n${levels.join("\n")}`, locate)).toThrow(/too many values/);
  });

  it("refuses an alias to itself, and deep nesting", () => {
    expect(() => parseYaml("a: &a [*a]", locate)).toThrow(/no anchor/);
    expect(() => parseYaml("[".repeat(150) + "]".repeat(150), locate)).toThrow(/nested too deeply/);
  });
});

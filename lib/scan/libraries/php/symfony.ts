import { join } from "node:path/posix";
import { remembered } from "@/lib/model/collections";
import { plain } from "../../deployments/catalog/names";
import type { Value as Document } from "../../documents/value";
import type { Slot } from "../../ir/nodes";
import { enabledBy } from "../../evaluate/framework";
import { addAnnotatedTriggers } from "../common/annotated";
import { cite, type Scope } from "../../evaluate/machine";
import { select } from "../../evaluate/select";
import { constant, stringOf, type Handle, type TypeValue, type Value } from "../../evaluate/values";
import { serviceFolder } from "../common/service";
import { documentsAt } from "../common/setting-files";

const CLIENT = "Symfony.Contracts.HttpClient.HttpClientInterface";
const PATH = ["(0)", ".$path"];

/** Symfony's route attributes, and what its YAML files and `#[Autowire]` give to constructors. */
export const symfony = enabledBy(["Symfony", "symfony"], (analysis) => {
  const { handles, settings } = analysis;
  const documents = new Map<string, Document[]>();
  const read = (name: string): Document | undefined =>
    remembered(documents, name, () => documentsAt(join(serviceFolder(analysis), "config", name), analysis))[0];
  /** Fills in `%parameter%` and `%env(type:NAME)%`. */
  const expand = (text: string, citation: Document["citation"]): Value => {
    if (/^\d+$/.test(text)) return constant(Number(text));
    const filled = text.replace(
      /%([\w.]+)%/g,
      (_, key: string) => read("services.yaml")?.get("parameters").get(key).text ?? `\${${key}}`,
    );
    return settings.expand(filled.replace(/%env\((?:[^)]*:)?(\w+)\)%/g, "$${$1}"), citation);
  };

  const configure = (client: Handle, options: Document | undefined): void => {
    for (const [name, option] of options?.isMap ? options.entries : []) {
      const text = option.text ?? option.get("max_retries").text;
      const given = text ? [{ name: option.isMap ? "max_retries" : name, value: expand(text, option.citation) }] : [];
      if (text !== "false") handles.attach(client, handles.call(handles.root(name), given, option.citation));
    }
  };
  /** A scoped client is chosen by the parameter's name: `stock.client` for `$stockClient`. */
  const clientFor = (parameter: string): Value | undefined => {
    const files = ["framework", "http_client"].map((name) => read(`packages/${name}.yaml`));
    const section = files.map((file) => file?.get("framework").get("http_client")).find((found) => found?.exists);
    if (!section) return undefined;
    const client = handles.derive(handles.root(CLIENT));
    configure(client, section.get("default_options"));
    configure(client, section.get("scoped_clients").entries.find(([name]) => plain(name) === plain(parameter))?.[1]);
    return client;
  };
  const wired = ({ name, annotations, line }: Slot, scope: Scope, owner: TypeValue): Value | undefined => {
    const attribute = annotations?.find((annotation) => annotation.name === "Autowire");
    const stated = (selector: string): string | undefined =>
      attribute && stringOf(select(analysis.annotation(attribute, scope), [selector])?.value);
    const [variable, parameter] = [stated(".$env"), stated(".$param")];
    const written = variable ? `%env(${variable})%` : parameter ? `%${parameter}%` : stated("(0)");
    if (written) return expand(written, cite(scope, line));
    const services = read("services.yaml")?.get("services");
    const className = `${owner.file.namespace}.${owner.definition.name}`.replaceAll(".", "\\");
    const bindings = [services?.get(className).get("arguments"), services?.get("_defaults").get("bind")];
    const bound = bindings
      .flatMap((group) => group?.entries ?? [])
      .find(([key]) => key.split(" ").at(-1) === name)?.[1];
    return bound?.text && !bound.text.startsWith("@") ? expand(bound.text, bound.citation) : undefined;
  };

  return {
    inject(slot, scope, owner) {
      const type = slot.type && analysis.types.resolve(slot.type, scope);
      if (type?.kind === "handle" && type.path === CLIENT) return clientFor(slot.name);
      return owner && !type ? wired(slot, scope, owner) : undefined;
    },
    discover: () =>
      addAnnotatedTriggers(analysis, [
        {
          annotations: "Route",
          kind: "route",
          method: [".$methods"],
          name: PATH,
          prefix: { annotations: "Route", name: PATH },
        },
      ]),
  };
});

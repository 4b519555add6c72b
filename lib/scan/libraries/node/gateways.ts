import type { Citation } from "@/lib/model/citation";
import type { Framework } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import { UNKNOWN, type Value } from "../../evaluate/values";
import { citationOf } from "../common/classes";
import { itemsOf } from "../common/values";

const NEXT_CONFIG = /(?:^|\/)next\.config\.\w+$/;
const APOLLO_GATEWAY = /^@apollo\/gateway\.(?:ApolloGateway|IntrospectAndCompose)$/;

/** Upstreams that a framework is given as a table: Next.js's rewrites and an Apollo gateway's subgraphs. */
export const gateways: Framework = (analysis) => {
  const forward = (table: Value, library: string, keys: { route: string; upstream: string }, at: Citation): void => {
    for (const row of itemsOf(table)) {
      const address = row.kind === "object" ? row.fields.get(keys.upstream) : undefined;
      if (row.kind !== "object" || !address) continue;
      const isElsewhere = analysis.settings.render(address).some(({ text }) => text.includes("://"));
      if (!isElsewhere) continue;
      const line = row.written?.entries.find(({ name }) => name === keys.upstream)?.line;
      analysis.emit("call", {
        address,
        citation: row.written && line ? { file: row.written.file, line } : at,
        protocol: "http",
        library,
        operation: "forward",
        route: `* ${analysis.settings.describe(row.fields.get(keys.route) ?? UNKNOWN) ?? "(forwarded)"}`,
      });
    }
  };
  return {
    called(handle, { citation }) {
      const subgraphs = APOLLO_GATEWAY.test(handle.path) && select(handle, ["(0).subgraphs", "(0).serviceList"]);
      if (subgraphs) forward(subgraphs.value, "Apollo Gateway", { route: "name", upstream: "url" }, citation);
    },
    discover() {
      if (!analysis.files.some(({ path }) => NEXT_CONFIG.test(path))) return;
      for (const closure of analysis.functions.closures.values()) {
        const { file, definition } = closure.function;
        if (definition.name !== "rewrites" || !NEXT_CONFIG.test(file.path)) continue;
        const result = analysis.functions.resultOf(closure);
        for (const table of result.kind === "object" ? result.fields.values() : [result])
          forward(table, "Next.js", { route: "source", upstream: "destination" }, citationOf(closure));
      }
    },
  };
};

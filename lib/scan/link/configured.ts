import type { Call, EntryPoint } from "@/lib/model/call";
import { callWith, routeTo } from "../deployments/configured-calls";
import type { TargetedCall } from "./edges";
import { freshId } from "./flow/calls";
import type { Machine } from "../evaluate/machine";
import { knownTargets, newTarget } from "../evaluate/targets";

export interface ConfiguredFacts {
  calls: Call[];
  targeted: TargetedCall[];
  entryPoints: EntryPoint[];
}

/** Links the calls that frameworks found in configuration. */
export function linkConfigured(machine: Machine, taken: Set<string>): ConfiguredFacts {
  const facts: ConfiguredFacts = { calls: [], targeted: [], entryPoints: [] };
  for (const configured of machine.configuredCalls) {
    const { address, target: wanted, citation, route } = configured;
    const target = knownTargets(address, wanted, machine)[0] ?? newTarget(address, wanted, citation, machine);
    const id = freshId(`${machine.service}:${citation.file}:${citation.line}`, taken);
    const call = callWith(configured, id, machine.service, target?.node ?? null);
    facts.calls.push(call);
    if (target) facts.targeted.push({ call, target: configured.inferred ? { ...target, class: "inferred" } : target });
    if (!route) continue;
    const start = {
      id: freshId(`${machine.service}:${route}`, taken),
      name: route,
      citation: { file: call.file, line: call.line },
    };
    facts.entryPoints.push(routeTo([call], start));
  }
  return facts;
}

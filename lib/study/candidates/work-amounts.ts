import type { Analysis, Flow } from "@/lib/model/brief";

const MOST_IN_A_FOCUSED_SERVICE = 40;

/** How many entry points these flows stand for, in one service or in all. */
export function amountOf(flows: readonly Flow[], node?: string): number {
  return flows.reduce((sum, flow) => sum + (node === undefined || flow.node === node ? flow.count : 0), 0);
}

/** Whether a service has so few entry points that it does one thing, and that most of its calls were traced. */
export function isFocused(node: string, { flows }: Analysis): boolean {
  return amountOf(flows, node) <= MOST_IN_A_FOCUSED_SERVICE;
}

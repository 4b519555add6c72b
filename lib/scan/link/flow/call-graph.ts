import type { RetryPolicy } from "@/lib/model/call";
import { remembered } from "@/lib/model/collections";
import type { LinkedFunction } from "../../ir/linked-program";
import type { Roots } from "../../evaluate/run-service";
import type { Activation, Step } from "../../evaluate/machine";
import type { Protection } from "../../evaluate/values";
import { failureAt } from "../../evaluate/failure";
import { repetitionAt } from "./retry-loops";
import { isAwaited } from "../../evaluate/site";

/** The evaluations that can really happen, and what each inherits from its callers. */
export class CallGraph {
  readonly outbound: Step[] = [];
  /** Reached from start-up or an entry point, in a file that the server runs. */
  readonly entered = new Set<Activation>();
  /** Reached from anything but a browser's code. */
  readonly serverSide = new Set<Activation>();
  private readonly incoming = new Map<Activation, Step[]>();
  private readonly leadingOut = new Set<Activation>();
  private readonly outward = new Map<Activation, Step[]>();
  private readonly roots: Set<Activation>;
  private readonly handlers: Set<LinkedFunction>;
  private readonly inherited = new Map<string, Map<Activation, unknown>>();

  constructor(roots: Roots, isBrowser: (activation: Activation) => boolean) {
    const triggered = [...roots.triggered.values()].flat();
    this.handlers = new Set(triggered.map((activation) => activation.function));
    this.roots = new Set([...roots.startup, ...triggered, ...roots.uncalled]);
    const onServer = (activations: Activation[]): Activation[] => activations.filter((root) => !isBrowser(root));
    this.spread([...triggered, ...onServer(roots.startup)], this.entered);
    this.spread([...this.entered, ...onServer(roots.uncalled)], this.serverSide);
    for (const activation of this.spread([...this.roots], new Set())) this.index(activation);
    for (const { from } of this.outbound) this.leadingOut.add(from);
    for (const activation of this.leadingOut)
      for (const { from } of this.callersOf(activation)) this.leadingOut.add(from);
  }

  /** The steps of an evaluation that are, or lead to, outbound calls. */
  stepsOut(activation: Activation): readonly Step[] {
    return remembered(this.outward, activation, () =>
      this.stepsOf(activation).filter(({ callee }) => !callee || this.leadingOut.has(callee)),
    );
  }

  callersOf(activation: Activation): readonly Step[] {
    return this.incoming.get(activation) ?? [];
  }

  /** A protection that covers a step on every path that leads to it. */
  protection<Key extends keyof Protection>(step: Step, key: Key): Protection[Key] {
    const own = [...step.protections, ...step.from.protections].find((protection) => protection[key])?.[key];
    if (own || !isAwaited(step) || this.roots.has(step.from)) return own;
    return this.remember(key, step.from, undefined, () => {
      const covering = this.callersOf(step.from).map((caller) => this.protection(caller, key));
      return covering.every(Boolean) ? covering[0] : undefined;
    });
  }

  /** The layers that repeat a step, innermost first, on the path that has most. */
  retries(step: Step, isConnecting: boolean): RetryPolicy[] {
    const { layers, goesUp } = this.retriesAt(step, isConnecting);
    if (!goesUp) return layers;
    const above = this.remember<RetryPolicy[]>(`retries ${isConnecting}`, step.from, [], () => {
      const paths = this.callersOf(step.from).map((caller) => this.retries(caller, isConnecting));
      return paths.reduce((most, path) => (path.length > most.length ? path : most), []);
    });
    return [...layers, ...above];
  }

  /** Whether a step is repeated by its own function or, on some path, by one of the nearest `callers`. */
  isRetriedWithin(callers: number, step: Step, isConnecting: boolean): boolean {
    const { layers, goesUp } = this.retriesAt(step, isConnecting);
    if (layers.length > 0 || !goesUp || callers === 0) return layers.length > 0;
    return this.remember(`near ${callers} ${isConnecting}`, step.from, false, () =>
      this.callersOf(step.from).some((caller) => this.isRetriedWithin(callers - 1, caller, isConnecting)),
    );
  }

  isAlwaysRetried(step: Step, isConnecting: boolean): boolean {
    const { layers, goesUp } = this.retriesAt(step, isConnecting);
    if (layers.length > 0 || !goesUp || this.roots.has(step.from)) return layers.length > 0;
    return this.remember(`always ${isConnecting}`, step.from, true, () =>
      this.callersOf(step.from).every((caller) => this.isAlwaysRetried(caller, isConnecting)),
    );
  }

  /** The layers in a step's own function, and whether its failure `goesUp` to where callers could repeat it. */
  private retriesAt(step: Step, isConnecting: boolean): { layers: RetryPolicy[]; goesUp: boolean } {
    const layers = step.protections.flatMap(({ retry }) => retry ?? []);
    const repetition = repetitionAt(step);
    if (repetition?.kind === "retries" || (repetition?.kind === "restarts" && isConnecting))
      layers.push(repetition.policy);
    if (repetition && repetition.kind !== "retries" && !(isConnecting && repetition.kind === "other work"))
      return { layers, goesUp: false };
    const isAbsorbed = ["logged", "ignored", "fatal"].includes(failureAt(step).outcome) && !repetition;
    if (isAbsorbed || !isAwaited(step)) return { layers, goesUp: false };
    layers.push(...step.from.protections.flatMap(({ retry }) => retry ?? []));
    return { layers, goesUp: true };
  }

  /** `whileWorking` is the answer inside a cycle of calls. */
  private remember<Result>(topic: string, activation: Activation, whileWorking: Result, work: () => Result): Result {
    const known = this.inherited.get(topic) ?? new Map<Activation, unknown>();
    this.inherited.set(topic, known);
    if (!known.has(activation)) {
      known.set(activation, whileWorking);
      known.set(activation, work());
    }
    return known.get(activation) as Result;
  }

  /** A handler that a library wraps before it is registered is not run by the code that wraps it. */
  private stepsOf({ steps }: Activation): Step[] {
    return steps.filter(({ callee, manner }) => manner === "direct" || !callee || !this.handlers.has(callee.function));
  }

  private spread(starts: readonly Activation[], reached: Set<Activation>): Set<Activation> {
    for (const start of starts) reached.add(start);
    for (const activation of reached)
      for (const { callee } of this.stepsOf(activation)) if (callee) reached.add(callee);
    return reached;
  }

  private index(activation: Activation): void {
    for (const step of this.stepsOf(activation)) {
      step.from = activation;
      if (!step.callee) this.outbound.push(step);
      else if (this.incoming.has(step.callee)) this.incoming.get(step.callee)?.push(step);
      else this.incoming.set(step.callee, [step]);
    }
  }
}

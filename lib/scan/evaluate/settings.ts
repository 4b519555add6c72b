import type { Citation } from "@/lib/model/citation";
import { groupBy, unique } from "@/lib/model/collections";
import type { Deployment } from "@/lib/model/deployment";
import { BUDGETS, type BudgetName } from "../budgets";
import { plain } from "../deployments/catalog/names";
import { WIDENED, hasDoubt } from "./doubt";
import type { ServiceTopology, SettingValue } from "../deployments/topology";
import { optionsOf, type Value } from "./values";

/** Stands in a rendering for a part that is not known. */
export const HOLE = "\u0000";
const PLACEHOLDER = /\$\{([\w.-]+)(?::-?([^{}]*))?\}/g;

/** One way that a value reads once its settings are filled in. */
export interface Rendering {
  text: string;
  /** The settings that it is made of, set or not. */
  names: string[];
  given: SettingValue[];
  /** The budget that left out a part of it, or other ways that the value may read. */
  spent?: BudgetName;
}

export interface Amount {
  value: number;
  /** The setting that gives it, if one does. */
  citation?: Citation;
}

/** What `Settings` needs of the machine. */
interface Host {
  readonly service: string;
  readonly topology: ServiceTopology;
  readonly hooks: readonly { settings?(): SettingValue[] }[];
}

/** A service's settings: those of its deployments, then those of the files that it carries. */
export class Settings {
  private byName: Map<string, SettingValue[]> | null = null;

  private selected: Deployment[] | null = null;

  constructor(private readonly machine: Host) {}

  all(): SettingValue[] {
    return [...this.index().values()].flat();
  }

  /** Strongest first. `Orders:BaseUrl`, `orders.base-url` and `ORDERS__BASE_URL` are one setting. */
  find(name: string): readonly SettingValue[] {
    return this.index().get(plain(name)) ?? [];
  }

  /** The value that counts, with placeholders such as `${HOST:localhost}` filled in. */
  text(name: string): string | undefined {
    const [rendering] = this.renderSetting(name, undefined, 0);
    return rendering && !rendering.text.includes(HOLE) ? rendering.text : undefined;
  }

  /** The deployment that claims are made from, if it gives this service any settings. */
  selectedDeployment(): string | undefined {
    const { topology, service } = this.machine;
    this.selected ??= topology.deployments.filter(
      ({ id, selected }) => selected && topology.settingsOf(service).some(({ deployment }) => deployment === id),
    );
    return this.selected.length === 1 ? this.selected[0]?.id : undefined;
  }

  /** The deployments that give any of these settings, strongest first. */
  deploymentsOf(names: readonly string[]): string[] {
    return unique(names.flatMap((name) => this.find(name).flatMap(({ deployment }) => deployment ?? [])));
  }

  /** Every way that a value may read, in one deployment or else in the strongest. */
  render(value: Value, deployment?: string, depth = 0): Rendering[] {
    if (depth > BUDGETS.nestedText.limit + 1) return [{ ...EMPTY, text: HOLE, spent: "nestedText" }];
    const inner = (part: Value): Rendering[] => this.render(part, deployment, depth + 1);
    switch (value.kind) {
      case "constant":
        return [{ text: String(value.value ?? ""), names: [], given: [] }];
      case "setting":
        return this.renderSetting(value.name, deployment, 0);
      case "pointer":
        return inner(value.read());
      case "list":
        return kept(value.items.flatMap(inner));
      case "text":
        return spending(
          value.parts.length > BUDGETS.textParts.limit && "textParts",
          value.parts.map(inner).reduce(joinAll, [EMPTY]),
        );
      case "union":
        return spending(hasDoubt(value, WIDENED) && "alternatives", strongest(value.options.flatMap(inner)));
      default:
        return [{ ...EMPTY, text: HOLE }];
    }
  }

  /** Fills the placeholders of a text from a configuration file or an annotation. */
  expand(text: string, citation: Citation): Value {
    const parts: Value[] = [];
    let end = 0;
    for (const { 0: whole, 1: name = "", 2: fallback, index } of text.matchAll(PLACEHOLDER)) {
      const setting: Value = { kind: "setting", name, citation };
      parts.push({ kind: "constant", value: text.slice(end, index) });
      parts.push(
        fallback === undefined ? setting : { kind: "union", options: [setting, { kind: "constant", value: fallback }] },
      );
      end = index + whole.length;
    }
    if (end === 0) return { kind: "constant", value: text };
    return { kind: "text", parts: [...parts, { kind: "constant", value: text.slice(end) }] };
  }

  /** A value as people would write it, with `{}` for what is not known. */
  describe(value: Value): string | undefined {
    const text = this.render(value)[0]?.text.replaceAll(new RegExp(`${HOLE}+`, "g"), "{}");
    return text && text !== "{}" ? text : undefined;
  }

  numberOf(value: Value): Amount | undefined {
    if (value.kind === "constant") return typeof value.value === "number" ? { value: value.value } : undefined;
    if (!optionsOf(value).every(({ kind }) => kind === "setting" || kind === "constant" || kind === "text"))
      return undefined;
    const [rendering, ...others] = this.render(value);
    if (!rendering || others.length > 0 || !/^-?\d+(?:\.\d+)?$/.test(rendering.text)) return undefined;
    return { value: Number(rendering.text), citation: rendering.given[0]?.citation };
  }

  private index(): Map<string, SettingValue[]> {
    if (!this.byName) {
      const { topology, service, hooks } = this.machine;
      this.byName = new Map();
      const carried = hooks.flatMap((framework) => framework.settings?.() ?? []);
      this.byName = groupBy([...topology.settingsOf(service), ...carried], ({ name }) => plain(name));
    }
    return this.byName;
  }

  private renderSetting(name: string, deployment: string | undefined, depth: number): Rendering[] {
    const candidates = this.find(name).filter(
      (setting) => deployment === undefined || setting.deployment === null || setting.deployment === deployment,
    );
    const setting = candidates.find(({ value, target }) => value !== null || target !== null) ?? candidates[0];
    const rendering: Rendering = { text: HOLE, names: [name], given: setting ? [setting] : [] };
    if (setting?.value == null) return [rendering];
    if (depth > BUDGETS.nestedSettings.limit) return spending("nestedSettings", [rendering]);
    rendering.text = setting.value.replace(PLACEHOLDER, (_, inner: string, fallback?: string) => {
      const [filled] = plain(inner) === plain(name) ? [] : this.renderSetting(inner, deployment, depth + 1);
      rendering.names.push(inner);
      rendering.spent ??= filled?.spent;
      rendering.given.push(...(filled?.given ?? []));
      return filled?.given.length ? filled.text : (fallback ?? HOLE);
    });
    return [rendering];
  }
}

const EMPTY: Rendering = { text: "", names: [], given: [] };

function spending(spent: BudgetName | false, renderings: Rendering[]): Rendering[] {
  return spent ? renderings.map((rendering) => ({ ...rendering, spent })) : renderings;
}

function kept(renderings: Rendering[]): Rendering[] {
  const { limit } = BUDGETS.renderings;
  return renderings.length > limit ? spending("renderings", renderings.slice(0, limit)) : renderings;
}

function joinAll(heads: Rendering[], tails: Rendering[]): Rendering[] {
  const joined = heads.flatMap((head) =>
    tails.map((tail) => ({
      text: head.text + tail.text,
      names: [...head.names, ...tail.names],
      given: [...head.given, ...tail.given],
      spent: head.spent ?? tail.spent,
    })),
  );
  return kept(joined);
}

/** Among a setting and its default in code, the setting wins when it is given, and the default when it is not. */
function strongest(renderings: Rendering[]): Rendering[] {
  const given = renderings.filter((rendering) => rendering.given.some(({ value, target }) => value || target));
  if (given.length > 0) return kept(given);
  const names = renderings.flatMap((rendering) => rendering.names);
  const known = renderings.filter(({ text }) => text !== HOLE && text !== "");
  // An optional suffix, such as a domain, is left out rather than left unknown.
  if (known.length > 0 && known.every(({ text }) => text.startsWith(`.${HOLE}`)))
    known.unshift(...renderings.filter(({ text }) => text === ""));
  return kept(known.length > 0 ? known : renderings.slice(0, 1)).map((rendering) => ({ ...rendering, names }));
}

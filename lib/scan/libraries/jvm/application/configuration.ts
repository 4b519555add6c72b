import { unique } from "@/lib/model/collections";
import { plain } from "../../../deployments/catalog/names";
import type { SettingValue } from "../../../deployments/topology";
import type { SourceTree } from "../../../sources/source-tree";
import { readDocuments, type SettingsDocument } from "./documents";
import { isProfileActive } from "./profiles";
import { stemOfFile } from "./shared-files";

const NESTED_DEFAULT = /\$\{([\w.-]+):([^{}]*\$\{[^{}]*\}[^{}]*)\}/g;
const EMPTY_DEFAULT = /\$\{([\w.-]+):()\}/g;
const PLACEHOLDER = /\$\{([\w.-]+)(?::([^{}]*))?\}/g;

/** `${a:${b}}` and `${a:}` become whichever side applies, since the evaluator reads neither kind of default. */
export function withoutNesting(text: string, isSet: (name: string) => boolean): string {
  const choose = (_: string, name: string, fallback: string): string => (isSet(name) ? `\${${name}}` : fallback);
  return text.replace(NESTED_DEFAULT, choose).replace(EMPTY_DEFAULT, choose);
}

/** The documents of the files called `stem` or `stem-profile`, in the order of the stems, a profile's own first. */
export function documentsNamed(
  stems: readonly string[],
  files: readonly string[],
  tree: SourceTree,
): SettingsDocument[] {
  return stems.flatMap((stem) => {
    const profiled = files
      .filter((file) => stemOfFile(file).startsWith(`${stem}-`))
      .flatMap((file) => {
        const profile = stemOfFile(file).slice(stem.length + 1);
        return readDocuments(file, tree).map(({ profiles, settings }) => ({ profiles: profiles ?? profile, settings }));
      });
    return [
      ...profiled,
      ...files.filter((file) => stemOfFile(file) === stem).flatMap((file) => readDocuments(file, tree)),
    ];
  });
}

/** A service's settings files, under the profiles that its deployment turns on. */
export class Configuration {
  readonly profiles: string[];
  /** Strongest first. */
  readonly active: SettingValue[];
  /** Those of the other profiles. */
  readonly inactive: SettingValue[];
  private readonly byName = new Map<string, SettingValue>();

  /** Each layer outranks the next. `platformProfiles` count as on unless the deployment names its own. */
  constructor(
    given: readonly SettingValue[],
    layers: readonly SettingsDocument[][],
    platformProfiles: readonly string[],
  ) {
    const documents = layers.flat();
    this.index([...given, ...documents.flatMap(({ profiles, settings }) => (profiles === null ? settings : []))]);
    const isStated =
      given.some(({ name }) => plain(name) === "springprofilesactive") &&
      this.list("spring.profiles.active").length > 0;
    const offered = platformProfiles.filter(
      (profile) => !isStated && documents.some(({ profiles }) => profiles === profile),
    );
    this.profiles = this.withGroups([...this.list("spring.profiles.active"), ...offered]);

    const isOn = ({ profiles }: SettingsDocument): boolean =>
      profiles === null || isProfileActive(profiles.toLowerCase(), this.profiles);
    const rank = ({ profiles }: SettingsDocument): number => (profiles === null ? -2 : this.profiles.indexOf(profiles));
    const active = layers
      .flatMap((layer) => layer.filter(isOn).sort((left, right) => rank(right) - rank(left)))
      .flatMap(({ settings }) => settings);
    this.index([...given, ...active]);
    const isSet = (name: string): boolean => this.byName.has(plain(name));
    this.active = active.map((entry) => ({ ...entry, value: entry.value && withoutNesting(entry.value, isSet) }));
    this.inactive = documents
      .filter((document) => !isOn(document) && !document.profiles?.includes("test"))
      .flatMap(({ settings }) => settings);
  }

  text(name: string): string | undefined {
    const written = this.byName.get(plain(name))?.value;
    return written?.replace(PLACEHOLDER, (_, inner: string, fallback = "") => {
      return (plain(inner) !== plain(name) && this.byName.get(plain(inner))?.value) || fallback;
    });
  }

  private list(name: string): string[] {
    return (
      this.text(name)
        ?.toLowerCase()
        .match(/[\w.-]+/g) ?? []
    );
  }

  private withGroups(named: string[]): string[] {
    const chosen = named.length > 0 ? named : this.list("spring.profiles.default");
    const all = [...this.list("spring.profiles.include"), ...(chosen.length > 0 ? chosen : ["default"])];
    return unique(all.flatMap((profile) => [profile, ...this.list(`spring.profiles.group.${profile}`)]));
  }

  private index(settings: readonly SettingValue[]): void {
    this.byName.clear();
    for (const entry of settings.toReversed()) this.byName.set(plain(entry.name), entry);
  }
}

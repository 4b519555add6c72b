import { isNamed, type Selector } from "./names";
import { UNSEEN_KEYWORDS } from "../ir/nodes";
import { argumentAt, optionsOf, type Handle } from "./values";
import { MAY_BE_ABSENT, MAY_BE_OTHER, addDoubt, hasDoubt } from "./doubt";
import { isOptional } from "./paths";
import { provenanceOf } from "./provenance";
import { parseSelector, pickFrom, type Selected } from "./selectors";

/** Every value that the selectors pick, in their order and then nearest first. */
export function* selectAll(handle: Handle, selectors: readonly Selector[], links?: Handle[]): Generator<Selected> {
  const parsed = selectors.map(parseSelector);
  const searched = links ?? (parsed.every(({ names }) => names === "") ? [] : provenanceOf(handle));
  for (const wanted of parsed) {
    for (const link of wanted.names === "" ? [handle] : searched) {
      const selected = pickFrom(link, wanted);
      if (!selected) continue;
      yield isOptional(link, handle) ? { ...selected, value: addDoubt(selected.value, MAY_BE_ABSENT) } : selected;
    }
  }
}

export function select(handle: Handle, selectors: readonly Selector[], links?: Handle[]): Selected | undefined {
  for (const selected of selectAll(handle, selectors, links)) return selected;
  return undefined;
}

/** Whether an option may be set in an argument whose keys are not all known. */
export function mayBeHidden(handle: Handle, selectors: readonly Selector[], links: readonly Handle[]): boolean {
  const hasUnseen = ({ call }: Handle): boolean =>
    call?.arguments.some(({ name }) => name === UNSEEN_KEYWORDS) ?? false;
  // The keywords of a query are its data.
  const { builtBy, protocol } = handle.library ?? {};
  const mayHoldOptions = (link: Handle): boolean =>
    builtBy ? isNamed(builtBy, link.path) : link !== handle || protocol !== "sql";
  if (selectors.length > 0 && links.some((link) => hasUnseen(link) && mayHoldOptions(link))) return true;
  return selectors.map(parseSelector).some(({ names, position, keys }) => {
    if (position === undefined || keys.length === 0) return false;
    return (names === "" ? [handle] : links).some((link) => {
      if (!link.call || (names && !isNamed(names, link.path))) return false;
      const given = argumentAt(link.call.arguments, position);
      return (
        hasDoubt(given, MAY_BE_OTHER) || optionsOf(given).some((option) => option.kind === "object" && option.open)
      );
    });
  });
}

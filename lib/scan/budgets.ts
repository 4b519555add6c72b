/** Every limit on how far the scanner follows something. Spending one records a gap that says what was `lost`. */
export const BUDGETS = {
  /** IR nodes evaluated for one function, over all its calling contexts. */
  contexts: {
    limit: 6_000,
    lost: "A function is called in more ways than are followed, so some of its calls were read without their arguments.",
  },
  callDepth: { limit: 32, lost: "Functions call each other more deeply than is followed, so calls may be missing." },
  importDepth: { limit: 40, lost: "Modules import each other more deeply than is followed." },
  implementations: { limit: 4, lost: "A type has more implementations than are followed, so calls may be missing." },
  instances: { limit: 4, lost: "A type has more instances than are followed, so targets may be missing." },
  alternatives: { limit: 8, lost: "A value has more alternatives than are kept, so calls or targets may be missing." },
  /** Alternatives that are rows of a dispatch table. */
  handlers: { limit: 64, lost: "A table has more handlers than are kept, so calls may be missing." },
  tableRows: { limit: 24, lost: "A table of addresses or routes has more rows than are followed one by one." },
  textParts: { limit: 24, lost: "A text is built from more parts than are kept." },
  libraryChain: { limit: 40, lost: "A chain of library calls is longer than is followed." },
  /** Calls and assignments that change one library object. */
  clientChanges: { limit: 64, lost: "A client is configured in more steps than are kept." },
  /** Differently built clients of one library. */
  clients: { limit: 64, lost: "More clients of one library are built than are kept." },
  unknownClients: { limit: 400, lost: "More clients of unread libraries are built than are kept." },
  /** Characters of a JSON or YAML file that code loads. A larger one is taken for data. */
  loadedFile: { limit: 200_000, lost: "A file that the code loads is too large to be read as settings." },
  provenance: { limit: 400, lost: "A client is built in more steps than are searched for its options." },
  renderings: { limit: 8, lost: "An address has more forms than are kept, so targets may be missing." },
  nestedText: { limit: 6, lost: "An address is nested more deeply than is followed." },
  nestedSettings: { limit: 4, lost: "Settings are nested more deeply than is followed." },
  operations: { limit: 12, lost: "A call makes more operations than are listed, so they are merged by their effect." },
  reaches: { limit: 80, lost: "An entry point leads to more calls than are listed for it." },
  dispatchDepth: { limit: 4, lost: "A server chooses its routes more deeply than is searched." },
  /** Resources may lead to each other in many ways, and each way is a route. */
  subResources: {
    limit: 4,
    lost: "Resources hand requests on more deeply than is followed, so routes may be missing.",
  },

  // Documents and deployments. Real files stay far below most of these, which end what would never finish.
  documentDepth: { limit: 100, lost: "A document is nested too deeply to be read." },
  /** Aliases are shared, not copied, but whoever walks the document would still visit each use. */
  aliasedValues: { limit: 200_000, lost: "A document's aliases expand to too many values to be read." },
  /** Variables in the defaults of variables, Compose services that extend others, subcharts and modules. */
  nestedParts: { limit: 12, lost: "Parts of a deployment build on each other too deeply to be read." },
  /** Characters that variables add to one value. */
  expansion: { limit: 65_536, lost: "A value's variables make it too large to be read." },
  mountedFiles: { limit: 200, lost: "A mounted folder has more configuration files than are read." },
  kustomizations: { limit: 2000, lost: "A kustomization builds on too many others to be read." },
  valuesFiles: { limit: 30, lost: "A chart has more values files than are read." },
  /** Bytes. */
  packedChart: { limit: 20_000_000, lost: "A packed chart is too large to be read." },
  chartSteps: { limit: 2_000_000, lost: "A chart takes too many steps to be evaluated." },
  includeDepth: { limit: 100, lost: "Templates include each other too deeply to be evaluated." },
  /** Characters of one value, or of a template's output. */
  templateText: { limit: 4_000_000, lost: "A template makes a value that is too large to be evaluated." },
  sequence: { limit: 10_000, lost: "A template repeats something too often to be evaluated." },
  cloudSteps: { limit: 3_000_000, lost: "A cloud template takes too many steps to be evaluated." },
} satisfies Record<string, { limit: number; lost: string }>;

export type BudgetName = keyof typeof BUDGETS;

/** Ends the reading of one file. `Files` turns it into that file's gap. */
export class BudgetSpent extends Error {
  constructor(readonly budget: BudgetName) {
    super(BUDGETS[budget].lost);
  }
}

export function stayWithin(budget: BudgetName, amount: number): void {
  if (amount > BUDGETS[budget].limit) throw new BudgetSpent(budget);
}

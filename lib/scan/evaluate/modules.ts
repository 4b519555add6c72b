import { BUDGETS } from "../budgets";
import type { FileIr, Import, Statement } from "../ir/nodes";
import { namesIn } from "../ir/walk";
import { cite, type Machine, type Modules, type Scope, type Variable } from "./machine";
import type { Program } from "./program";
import { UNKNOWN, type Value } from "./values";
import { importedData } from "./imported-data";
import { readStatic } from "./members";

interface Loaded {
  scope: Scope;
  /** Top-level statements that have not been evaluated yet. */
  pending: Set<Statement>;
  started: boolean;
  /** What names that the file does not define turned out to mean. */
  outer: Map<string, Variable>;
}

/** Finds what a name means beyond a function: in its file, its imports, its namespace or a library. */
export class ServiceModules implements Modules {
  private readonly loaded = new Map<FileIr, Loaded>();
  private readonly namespaceIndexes = new Map<readonly FileIr[], Map<string, FileIr>>();
  private readonly own: ReadonlySet<FileIr>;
  private reachableFiles: FileIr[] | null = null;
  private depth = 0;

  constructor(
    private readonly machine: Machine,
    readonly program: Program,
  ) {
    this.own = new Set(machine.files);
  }

  owns(file: FileIr): boolean {
    return this.own.has(file);
  }

  reachable(): readonly FileIr[] {
    if (this.reachableFiles) return this.reachableFiles;
    const found = new Set([...this.machine.files, ...(this.program.ecosystem.loadedFiles?.(this.machine) ?? [])]);
    const seen = new Set<readonly FileIr[]>();
    for (const file of found) {
      const groups = [this.siblingsOf(file), ...file.imports.map(({ module }) => this.program.resolve(module, file))];
      for (const group of groups) {
        if (!seen.has(group)) for (const imported of this.visible(group)) found.add(imported);
        seen.add(group);
      }
    }
    this.reachableFiles = [...found];
    return this.reachableFiles;
  }

  loadedScopes(): Scope[] {
    return [...this.loaded.values()].map(({ scope }) => scope);
  }

  scopeOf(file: FileIr): Scope {
    return this.load(file).scope;
  }

  run(file: FileIr): void {
    const loaded = this.load(file);
    if (loaded.started) return;
    if (this.depth > BUDGETS.importDepth.limit)
      return this.machine.gaps.spend("importDepth", { file: file.path, line: 1 });
    loaded.started = true;
    this.depth++;
    for (const { module, member, local } of file.imports) {
      if (!member && !local) for (const imported of this.program.resolve(module, file)) this.run(imported);
    }
    this.machine.functions.apart(() => {
      for (const statement of loaded.pending) this.runStatement(statement, loaded);
    });
    this.depth--;
  }

  import(specifier: string, importer: FileIr): Value {
    const files = this.program.resolve(specifier, importer);
    if (files.length > 0) return { kind: "module", name: specifier, files };
    return (
      this.typeNamed(specifier) ??
      importedData(specifier, importer, this.machine) ??
      this.machine.handles.valueOf(this.machine.handles.root(specifier))
    );
  }

  variable(name: string, file: FileIr): Variable {
    const own = this.ownVariable(name, file);
    if (own) return own;
    const { outer } = this.load(file);
    let variable = outer.get(name);
    if (!variable) {
      // Stands in while the name is looked up, so that imports in a circle end.
      outer.set(name, { value: UNKNOWN });
      variable = this.outerVariable(name, file) ?? { value: this.libraryName(name, file) };
      if (variable.value === UNKNOWN && !this.definer(name, this.siblingsOf(file))) outer.delete(name);
      else outer.set(name, variable);
    }
    return variable;
  }

  assignable(name: string, file: FileIr): Variable | undefined {
    const definer = this.definer(name, this.siblingsOf(file));
    return this.ownVariable(name, file) ?? (definer && this.ownVariable(name, definer));
  }

  exported(name: string, files: readonly FileIr[], seen = new Set<FileIr>()): Variable | undefined {
    const [first] = files;
    if (!first) return undefined;
    if (first.namespace !== undefined && !first.exports) {
      const definer = this.definer(name, files);
      return definer && this.ownVariable(name, definer);
    }
    if (seen.has(first)) return undefined;
    seen.add(first);
    if (first.exports) {
      const local = Object.hasOwn(first.exports, name) ? first.exports[name] : undefined;
      if (local) return this.variable(local, first);
    } else {
      const own = this.ownVariable(name, first);
      if (own) return own;
      if (first.imports.some(({ local }) => local === name)) return this.variable(name, first);
    }
    return name === "default" ? undefined : this.fromWildcards(name, first, seen);
  }

  wholeOf({ files }: Extract<Value, { kind: "module" }>): Value | undefined {
    const whole = this.exported("default", files)?.value;
    const seen = new Set([files[0]]);
    for (let next = whole; next?.kind === "module"; next = this.exported("default", next.files)?.value) {
      if (seen.has(next.files[0])) return undefined;
      seen.add(next.files[0]);
    }
    return whole;
  }

  /** The type that a static import such as `org.example.Limits` names. */
  private typeNamed(specifier: string): Value | undefined {
    const dot = specifier.lastIndexOf(".");
    const files = this.machine.language.implicitThis && this.program.namespaces.get(specifier.slice(0, dot));
    const value = files ? this.exported(specifier.slice(dot + 1), files)?.value : undefined;
    return value?.kind === "type" ? value : undefined;
  }

  private load(file: FileIr): Loaded {
    let loaded = this.loaded.get(file);
    if (!loaded) {
      const activation = this.machine.functions.newActivation(this.program.topLevelOf(file), null, null);
      const scope: Scope = { variables: new Map(), parent: null, activation };
      activation.scope = scope;
      const pending = new Set(file.body.filter(({ kind }) => kind !== "function" && kind !== "type"));
      loaded = { scope, pending, started: false, outer: new Map() };
      this.loaded.set(file, loaded);
      this.machine.functions.hoist(file.body, scope);
    }
    return loaded;
  }

  private runStatement(statement: Statement, loaded: Loaded): void {
    if (!loaded.pending.delete(statement)) return;
    const { scope } = loaded;
    this.machine.gaps.attempt(cite(scope, statement.line), () => this.machine.execute([statement], scope));
  }

  private ownVariable(name: string, file: FileIr): Variable | undefined {
    const loaded = this.load(file);
    if (!loaded.started && (this.program.declaredIn(file).has(name) || !file.exports)) this.run(file);
    const variable = loaded.scope.variables.get(name);
    if (variable || !this.program.declaredIn(file).has(name)) return variable;
    for (const statement of loaded.pending) {
      const assignment = statement.kind === "expression" && statement.value.kind === "assign" && statement.value;
      if (assignment && namesIn(assignment.target).includes(name)) this.runStatement(statement, loaded);
    }
    return loaded.scope.variables.get(name);
  }

  private outerVariable(name: string, file: FileIr): Variable | undefined {
    const named = file.imports.find(({ local }) => local === name);
    if (named) return this.imported(named, file);
    const definer = this.definer(name, this.siblingsOf(file));
    if (definer) return this.ownVariable(name, definer);
    return this.fromWildcards(name, file, new Set([file]));
  }

  private imported({ module, versioned, member }: Import, file: FileIr): Variable {
    const files = versioned ? this.program.resolve(versioned, file) : NO_FILES;
    const value: Value = files.length > 0 ? { kind: "module", name: module, files } : this.import(module, file);
    if (!member) return { value };
    const variable = value.kind === "module" ? this.exported(member, value.files) : undefined;
    if (variable) return variable;
    if (member === "default") return { value };
    const submodule = this.import(`${module}${module.endsWith(".") ? "" : "."}${member}`, file);
    return { value: submodule.kind === "module" ? submodule : this.machine.member(value, member, this.scopeOf(file)) };
  }

  private fromWildcards(name: string, file: FileIr, seen: Set<FileIr>): Variable | undefined {
    for (const { module, member } of file.imports) {
      if (member !== "*") continue;
      const variable = this.exported(name, this.program.resolve(module, file), seen);
      if (variable) return variable;
      const type = this.typeNamed(module);
      const value = type?.kind === "type" && readStatic(type, name, this.scopeOf(file));
      if (value) return { value };
    }
    return undefined;
  }

  /** A name from a library that was imported whole, or a global. */
  private libraryName(name: string, file: FileIr): Value {
    const { handles } = this.machine;
    const wildcards = file.imports.filter(({ member }) => member === "*");
    const home = wildcards.find(({ module }) => handles.knows(`${module}.${name}`));
    return home ? handles.member(handles.root(home.module), name) : handles.valueOf(handles.root(name));
  }

  private siblingsOf(file: FileIr): readonly FileIr[] {
    return file.namespace === undefined ? NO_FILES : (this.program.namespaces.get(file.namespace) ?? NO_FILES);
  }

  /** Services often share a namespace's name and nothing else, so another service's files count only as a last resort. */
  private visible(files: readonly FileIr[]): readonly FileIr[] {
    if (files.length < 2 || this.machine.language.exactModules) return files;
    const near = files.filter((file) => this.own.has(file) || this.machine.topology.serviceAt(file.path) === null);
    return near.length > 0 ? near : files;
  }

  private definer(name: string, files: readonly FileIr[]): FileIr | undefined {
    let index = this.namespaceIndexes.get(files);
    if (!index) {
      index = new Map();
      for (const file of this.visible(files)) {
        for (const declared of this.program.declaredIn(file)) {
          if (!index.has(declared) || this.own.has(file)) index.set(declared, file);
        }
      }
      this.namespaceIndexes.set(files, index);
    }
    return index.get(name);
  }
}

const NO_FILES: readonly FileIr[] = [];

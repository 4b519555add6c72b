import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import { analysisOf, type Analysis } from "../../evaluate/analysis";
import { isNamed, type Names } from "../../evaluate/names";
import type { Annotation, FunctionDefinition } from "../../ir/nodes";
import type { Scope } from "../../evaluate/machine";
import { isAbsent, stringOf, type Closure, type Handle, type TypeValue, type Value } from "../../evaluate/values";
import { perService } from "../common/service";
import { expanded } from "./application/stated";

type Holder = { annotations?: Annotation[] } | null | undefined;

/** An annotation, read where its type's constants can be seen. */
export class Note {
  readonly citation: Citation;
  readonly name: string;

  constructor(
    private readonly annotation: Annotation,
    private readonly scope: Scope,
  ) {
    this.name = annotation.name.slice(annotation.name.lastIndexOf(".") + 1);
    this.citation = { file: scope.activation.function.file.path, line: annotation.line };
  }

  /** As a call, which tells the library that it comes from. */
  get handle(): Handle {
    return analysisOf(this.scope).annotation(this.annotation, this.scope);
  }

  /** The items of the first of these attributes that is written. One without a name is `value`. */
  values(...keys: string[]): Value[] {
    const given = this.handle.call?.arguments ?? [];
    const written = keys.map((key) => given.find(({ name = "value" }) => name === key)?.value).find(Boolean);
    if (!written || isAbsent(written)) return [];
    return (written.kind === "list" ? written.items : [written]).map((item) => {
      const text = stringOf(item);
      return text === undefined ? item : expanded(text, this.citation, analysisOf(this.scope));
    });
  }

  /** A library's constant reads as its name. */
  texts(...keys: string[]): string[] {
    const { settings } = analysisOf(this.scope);
    return this.values(...keys).flatMap((value) =>
      value.kind === "handle" ? value.name : (settings.describe(value) ?? stringOf(value) ?? []),
    );
  }

  text(...keys: string[]): string | undefined {
    return this.texts(...keys)[0];
  }
}

export function scopeInside(type: TypeValue): Scope {
  const activation = { ...type.scope.activation, self: type, owner: type };
  return { variables: new Map(), parent: type.scope, activation };
}

export function notesOn(holder: Holder, names: Names, type: TypeValue): Note[] {
  const written = holder?.annotations?.filter(({ name }) => isNamed(names, name)) ?? [];
  return written.map((annotation) => new Note(annotation, scopeInside(type)));
}

/** On a type or on what it inherits from. */
export function typeNote(type: TypeValue, names: Names): Note | undefined {
  return analysisOf(type.scope)
    .types.lineage(type)
    .flatMap((owner) => notesOn(owner.definition, names, owner))[0];
}

export function methodNote({ function: linked, owner }: Closure, names: Names): Note | undefined {
  return owner ? notesOn(linked.definition, names, owner)[0] : undefined;
}

/** A service's own types, and those of the libraries that it is built with. */
export const builtTypesOf = perService(({ types, modules, topology, service }) =>
  types.all().filter(({ file }) => modules.owns(file) || topology.servicesAt(file.path).includes(service)),
);

/** Those that its deployment does not switch off. */
export const typesOf = perService((analysis) =>
  builtTypesOf(analysis).filter((type) => !analysis.types.unmetCondition(type)),
);

interface AnnotatedMethod {
  note: Note;
  type: TypeValue;
  method: Closure;
}

const searches = perService(() => new Map<Names, AnnotatedMethod[]>());

export function methodsWith(names: Names, among: readonly TypeValue[], { types }: Analysis): AnnotatedMethod[] {
  const isAnnotated = ({ annotations }: FunctionDefinition): boolean => annotations !== undefined;
  return among.flatMap((type) =>
    types.methodsOf(type, type, isAnnotated).flatMap((method) => {
      const note = methodNote(method, names);
      return note ? { note, type, method } : [];
    }),
  );
}

/** Each method that the service runs and that carries one of these annotations. */
export function annotatedMethods(analysis: Analysis, names: Names): readonly AnnotatedMethod[] {
  return remembered(searches(analysis), names, () => methodsWith(names, typesOf(analysis), analysis));
}

export function onInstance(method: Closure, type: TypeValue): Closure {
  if (method.function.definition.role === "static") return method;
  return { ...method, self: type.instances[0] ?? analysisOf(type.scope).types.construct(type, null) };
}

/** Gives a library's object options by name, as if code had set them at `citation`. */
export function setOptions(
  target: Handle,
  options: Record<string, Value | undefined>,
  citation: Citation,
  { handles }: Analysis,
): void {
  const given = Object.entries(options).flatMap(([name, value]) => (value ? { name, value } : []));
  if (given.length > 0) handles.attach(target, handles.call(handles.root("="), given, citation));
}

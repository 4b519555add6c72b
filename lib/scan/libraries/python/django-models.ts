import type { Citation } from "@/lib/model/citation";
import { TOP_LEVEL } from "../../evaluate/program";
import { UNDETERMINED } from "../defaults";
import { s3Storage } from "./aws";
import { djangoMail } from "./mail";
import { djangoOrm } from "./sql";
import type { ClientLibrary } from "../../evaluate/library";
import { announceCall, recordOperation } from "../../evaluate/library-calls";
import { dottedName, lastName } from "../../ir/walk";
import { enabledBy } from "../../evaluate/framework";
import { select } from "../../evaluate/select";
import type { Invocation } from "../../evaluate/machine";
import {
  ABSENT,
  constant,
  isVague,
  mapOptions,
  optionsOf,
  stringOf,
  typeOf,
  union,
  type Handle,
  type Value,
} from "../../evaluate/values";
import { applicationSetting, configureClient, placeOfSetting } from "./application-settings";
import { embeddedOptions } from "./client-options";
import { addKeyword } from "./values";

function entryOf(dictionary: Value, key: string): Value {
  return mapOptions(dictionary, (option) => (option.kind === "object" ? (option.fields.get(key) ?? ABSENT) : ABSENT));
}

const STORED_FILE = /\.(?:File|Image)Field\.(?:save|open|delete)$/;
const MODEL_FIELD = /^models\.(?:\w+Field|ForeignKey)$/;

/** A model may extend another package's base class, which extends Django's. Its manager or its fields show it. */
function isOnModel({ path }: Handle, { receiver }: Invocation): boolean {
  if (/\.objects\.\w+$/.test(path)) return true;
  const fields = typeOf(receiver)?.definition.fields ?? [];
  return fields.some(({ value }) => value?.kind === "call" && MODEL_FIELD.test(dottedName(value.callee)));
}

const OF_MANAGERS = /^(?:filter|exclude|(?:get|update)_or_create)$/;
const IS_QUERY = /\.(?:objects|\w*Manager|\w*QuerySet|get_queryset|\w+_set|filter|exclude|all)\.\w/;

/** `team.members.filter(active=True)`. Only a manager takes such keywords, so the record need not be known. */
function isOnRelation({ callee, name, arguments: given, expression }: Invocation): boolean {
  if (!OF_MANAGERS.test(name) || !given.some((argument) => argument.name)) return false;
  const isAttribute = expression.callee.kind === "member" && expression.callee.object.kind === "member";
  if (!isAttribute || dottedName(expression.callee).includes(".objects.")) return false;
  return callee.kind !== "handle" || ((!callee.library || callee.library === djangoOrm) && !IS_QUERY.test(callee.path));
}

/** Files and images are saved to somewhere. Only a record, or a form or serializer of one, needs no argument. */
function savesRecord({ callee, name, arguments: given, expression }: Invocation): boolean {
  if (name !== "save" || given.some((argument) => argument.name === undefined) || !isVague(callee)) return false;
  return expression.callee.kind === "member" && lastName(expression.callee.object) !== "super";
}

/** A class's own `queryset = Order.objects.all()` is lazy, and reads nothing when the class is defined. */
function isDeclaredQuery({ callee, scope: { activation } }: Invocation): boolean {
  const isInClassBody = activation.function.name === TOP_LEVEL && activation.owner !== null;
  return isInClassBody && callee.kind === "handle" && callee.path.includes(".objects.");
}

const KEEPS_MAIL = /\.(?:console|filebased|locmem|dummy)\./;
const otherMailer: ClientLibrary = { ...djangoMail, timeout: UNDETERMINED, retry: UNDETERMINED };

/** Where settings may choose a backend that sends nothing, it is the other one that is deployed. */
function mailerOf(backend: Value): ClientLibrary | null {
  const sending = optionsOf(backend).filter((option) => !KEEPS_MAIL.test(stringOf(option) ?? ""));
  if (sending.length === 0) return backend.doubt ? djangoMail : null;
  return sending.some((option) => stringOf(option)?.toLowerCase().includes("smtp") === false)
    ? otherMailer
    : djangoMail;
}

/** Django's ORM, cache and mail, which find their servers in its settings. */
export const djangoModels = enabledBy(["django", "rest_framework"], (analysis) => {
  let firstUse: Citation | undefined;
  let cacheSetting: Citation | undefined;
  const backends = (name: string): readonly Value[] =>
    optionsOf(entryOf(applicationSetting(name, analysis), "default"));
  const textOf = (backend: Value, key: string): string => analysis.settings.describe(entryOf(backend, key)) ?? "";
  /** A backend is a dictionary, or the URL that one is parsed from. */
  const addressOf = (backend: Value, key: string): Value =>
    backend.kind === "object" ? entryOf(backend, key) : backend;

  const configureDatabase = (citation: Citation): void => {
    // Where settings choose between a file and a server, it is the server that is deployed.
    const servers = backends("DATABASES").filter((backend) => !textOf(backend, "ENGINE").includes("sqlite"));
    const chosen = servers.length > 0 ? servers : backends("DATABASES");
    const engine = chosen.map((backend) => textOf(backend, "ENGINE").split(".").at(-1)).find(Boolean) ?? "";
    const url = union(chosen.map((backend) => addressOf(backend, "HOST")));
    const options = entryOf(union(chosen), "OPTIONS");
    configureClient(
      "django.db",
      {
        ...Object.fromEntries(embeddedOptions(options)),
        url,
        engine: constant(engine.replace("postgis", "postgres")),
        options,
      },
      analysis,
      citation,
    );
  };
  const cacheRoot = (): string | undefined => {
    // Where settings choose between memory and a server, it is the server that is deployed.
    const kinds = backends("CACHES").flatMap((backend) => analysis.settings.render(addressOf(backend, "BACKEND")));
    return /redis|(?<!loc)memcache/i.exec(kinds.map(({ text }) => text).join(" "))?.[0].toLowerCase();
  };
  const storageLibrary = (): ClientLibrary | null => {
    const named = [
      ...backends("STORAGES").map((backend) => entryOf(backend, "BACKEND")),
      applicationSetting("DEFAULT_FILE_STORAGE", analysis),
    ];
    const isS3 = named.flatMap((backend) => analysis.settings.render(backend)).some(({ text }) => /s3/i.test(text));
    return isS3 ? s3Storage : null;
  };
  /** `filter(...).update(...)` is one statement, and reads nothing first. */
  const dropLazyRead = ({ scope, firstStep }: Invocation): void => {
    const { steps } = scope.activation;
    const position = steps.findLastIndex(({ outbound }) =>
      /^(?:filter|exclude|all)$/.test(outbound?.handle.name ?? ""),
    );
    if (position >= firstStep) steps.splice(position, 1);
  };

  const query = (method: string, kind: "read" | "write", invocation: Invocation): Value => {
    firstUse ??= invocation.citation;
    const manager = analysis.handles.root(`django.db.objects.${method}`);
    return recordOperation(analysis.handles.call(manager, [], invocation.citation), kind, invocation);
  };
  const anyRecord = (): Handle => analysis.handles.declared(analysis.handles.root("django.db.models.Model"));

  return {
    inject: ({ name, type }, _, owner) => (owner && !type && name === "serializer" ? anyRecord() : undefined),
    call(invocation) {
      const { callee, receiver, name } = invocation;
      if (name === "as_manager" && receiver?.kind === "type") return analysis.types.instanceOf(receiver);
      if (isDeclaredQuery(invocation) && callee.kind === "handle") return announceCall(callee, invocation);
      if (isOnRelation(invocation)) return query(name, name.includes("create") ? "write" : "read", invocation);
      if (savesRecord(invocation)) return query(name, "write", invocation);
      const isView = callee.kind === "handle" && /^(?:rest_framework|django\.views)\./.test(callee.path);
      return isView && name === "get_object" ? query("get", "read", invocation) : undefined;
    },
    called(handle, invocation) {
      if (!handle.library && isOnModel(handle, invocation)) handle.library = djangoOrm;
      if (!handle.path.startsWith("django") && handle.library !== djangoOrm) return;
      firstUse ??= invocation.citation;
      if (/^django\.core\.cache\.caches?\./.test(handle.path)) {
        // Without such a backend the cache is in the process's own memory.
        const root = cacheRoot();
        const backend = root ? analysis.handles.root(`django.core.cache.backends.${root}`) : undefined;
        handle.library = backend?.library ?? null;
        cacheSetting ??= placeOfSetting("CACHES", analysis);
        if (backend && cacheSetting) analysis.handles.attach(handle, analysis.handles.call(backend, [], cacheSetting));
        addKeyword(handle, "url", union(backends("CACHES").map((each) => addressOf(each, "LOCATION"))));
        const options = entryOf(union(backends("CACHES")), "OPTIONS");
        addKeyword(handle, "options", options);
        // django-redis then answers a failure as a miss.
        const lenient = select(handle, ["(*).options.IGNORE_EXCEPTIONS"]);
        if (lenient?.value.kind === "constant" && lenient.value.value)
          handle.protections = [{ fallback: lenient.citation }];
      }
      if (handle.path.startsWith("django.core.files.storage.default_storage.")) handle.library = storageLibrary();
      if (STORED_FILE.test(handle.path)) handle.library = storageLibrary() ?? handle.library;
      if (handle.path.startsWith("django.core.mail")) {
        handle.library = mailerOf(applicationSetting("EMAIL_BACKEND", analysis));
        addKeyword(handle, "host", applicationSetting("EMAIL_HOST", analysis));
        addKeyword(handle, "timeout", applicationSetting("EMAIL_TIMEOUT", analysis));
      }
      if (handle.library !== djangoOrm) return;
      const model = /(\w+)\.objects\./.exec(dottedName(invocation.expression.callee))?.[1];
      if (model) addKeyword(handle, "subject", constant(model));
      if (/^a?(?:update|delete)$/.test(handle.name)) dropLazyRead(invocation);
    },
    finish() {
      if (firstUse) configureDatabase(placeOfSetting("DATABASES", analysis) ?? firstUse);
    },
  };
});

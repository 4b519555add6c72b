import { stringify } from "yaml";
import { analyzeFiles } from "./analyze-files";

const STORES = {
  db: "postgres",
  cache: "redis",
  queue: "rabbitmq",
  mongo: "mongo",
  kafka: "apache/kafka",
  bus: "nats",
};

/** Analyses one service, `app`, that is deployed beside `payments`, `stock` and one store of each common kind. */
export function analyzeApp(files: Record<string, string>, environment: Record<string, string> = {}) {
  const images = { ...STORES, payments: "acme/payments", stock: "acme/stock" };
  const services = {
    app: { build: "./app", environment: { PAYMENTS_URL: "http://payments:8080", ...environment } },
    ...Object.fromEntries(Object.entries(images).map(([name, image]) => [name, { image }])),
  };
  const inApp = Object.entries(files).map(([path, text]) => [`app/${path}`, text]);
  return analyzeFiles({ ...Object.fromEntries(inApp), "compose.yaml": stringify({ services }) });
}

export function analyzeScript(source: string, environment?: Record<string, string>) {
  return analyzeApp({ "index.ts": source }, environment);
}

/** `imports` is separated by spaces, and `source` is what follows them in package main. */
export function analyzeGo(imports: string, source: string, environment?: Record<string, string>) {
  const lines = imports.split(/\s+/).map((path) => `import "${path}"`);
  return analyzeApp(
    { "go.mod": "module acme.test/app", "main.go": ["package main", ...lines, source].join("\n") },
    environment,
  );
}

/** A call in one line: `db SELECT orders timeout=5000 tries=3`. A question mark is what could not be told. */
export function summarize({ calls }: Awaited<ReturnType<typeof analyzeFiles>>) {
  return calls.map(({ to, operation, timeout, deadline, retry, retries }) => {
    const limit = timeout === null ? "?" : timeout ? (deadline?.milliseconds ?? "set") : "none";
    const tries = retry === null ? "?" : retries.map(({ attempts }) => attempts ?? "some").join("x") || "1";
    return `${to} ${operation} timeout=${limit} tries=${tries}`;
  });
}

/** An entry point in one line, with where each of its calls goes: `route GET /orders: db payments`. */
export function entryPointsIn({ entryPoints, calls }: Awaited<ReturnType<typeof analyzeFiles>>): string[] {
  return entryPoints.map(({ kind, name, reaches }) =>
    [`${kind} ${name}:`, ...reaches.map(({ call }) => calls.find(({ id }) => id === call)?.to)].join(" "),
  );
}

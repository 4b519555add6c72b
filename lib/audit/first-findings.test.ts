import { describe, expect, test } from "vitest";
import { idsOf } from "@/lib/model/finding";
import { scanFiles } from "@/lib/scan/testing/scan-files";
import { audit, declareCritical, findWeaknesses } from "./index";
import { go, javascript } from "./testing/programs";
import { CHARGE, INSERT, SHIP } from "./testing/statements";

const WRITE = `await db.query("${INSERT}");`;
const POST = `await fetch("${SHIP}", { method: "POST" });`;

const idsIn = ({ findings }) => findings.map(({ id }) => id);
const findingsIn = async (files) => findWeaknesses(await scanFiles(files));
const findingOf = async (kind, files) => (await findingsIn(files)).find((finding) => finding.kind === kind);

describe("the default audit of a quiet slice", async () => {
  const model = await scanFiles(
    javascript(`await fetch("${CHARGE}", { method: "POST" });\n${WRITE}`, {
      startup: `app.get("/rates", async (req, res) => res.json(await fetch("${SHIP}", { signal: AbortSignal.timeout(900) })));`,
    }),
  );
  const boundary = "shop:GET-/rates";
  const declarations = declareCritical(model, [boundary]);
  const [pack, chosen] = [audit(model, { declarations }), audit(model, { boundary })];

  test("opens with the first page of the whole system, and says which findings lie outside", () => {
    expect(idsIn(pack).slice(0, 5)).toEqual(idsIn(audit(model, { all: true, declarations })).slice(0, 5));
    expect(pack.findings[0]).toMatchObject({ kind: "dual-write", outsideSlice: true });
    expect(pack.selection.reason).toMatch(/Findings 1, 2.* lie outside it, among the worst anywhere\.$/);
  });

  test("keeps each of the slice's own findings, once, and counts the rest", () => {
    const ids = pack.findings.flatMap(idsOf);
    expect(ids).toEqual(expect.arrayContaining(chosen.findings.flatMap(idsOf)));
    expect(new Set(ids).size).toBe(ids.length);
    const borrowed = pack.findings.filter(({ outsideSlice }) => outsideSlice);
    expect(pack.omitted.elsewhere).toBe(chosen.omitted.elsewhere - borrowed.length);
  });

  test("gives a gate the slice's findings and only the worst from outside", () => {
    expect(idsIn(audit(model, { declarations, forGate: true }))).toEqual([
      pack.findings[0].id,
      ...idsIn(audit(model, { declarations, boundary })),
    ]);
  });

  test("does not bring back a finding that was dismissed", () => {
    const dismissals = [{ finding: pack.findings[0].id, reason: "A nightly job refunds these." }];
    expect(idsIn(audit(model, { declarations, dismissals }))).not.toContain(pack.findings[0].id);
  });
});

describe("the order", () => {
  test("puts a weakness of this code before one that nearly every system has", async () => {
    const findings = await findingsIn(go(`db.Exec("${INSERT}")`));
    const kinds = findings.map(({ kind }) => kind);
    expect(kinds.indexOf("unbounded-resource")).toBeLessThan(kinds.indexOf("no-timeout"));
    expect(findings.find(({ kind }) => kind === "missing-probe").severity).toBe("low");
  });

  test("puts a doubtful finding below the certain ones and above gaps in proof", async () => {
    const findings = await findingsIn(
      javascript(WRITE, { declarations: `export async function unused() { ${POST} }` }),
    );
    const ids = ["no-timeout:shop:db", "no-timeout:shop:shipping", "no-signal:shop"];
    expect(findings.map(({ id }) => id).filter((id) => ids.includes(id))).toEqual(ids);
    const { doubt, mechanism } = findings.find(({ id }) => id === ids[1]);
    expect(doubt).toContain("may never run");
    expect(mechanism.endsWith(doubt)).toBe(true);
  });
});

describe("a path through one of many receivers", () => {
  const withListeners = (count) =>
    go(`if err := listener.Handle(); err != nil { log.Println(err) }`, {
      declarations: `type Listener interface { Handle() error }
type Saver struct{}
func (Saver) Handle() error { _, err := db.Exec("${INSERT}"); return err }
${["Mailer", "Auditor"]
  .slice(0, count - 1)
  .map(
    (name) =>
      `type ${name} struct{}\nfunc (${name}) Handle() error { return cache.Get(context.TODO(), "${name}").Err() }`,
  )
  .join("\n")}
var listener Listener`,
    });

  test("is said to be a guess", async () => {
    expect((await findingOf("swallowed-error", withListeners(3))).doubt).toMatch(
      /one of several receivers at shop\/main\.go:\d+/,
    );
  });

  test("is no guess with one receiver", async () => {
    expect(await findingOf("swallowed-error", withListeners(1))).not.toHaveProperty("doubt");
  });
});

import { expect, type Page } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { LiveOrders } from "./support/live-orders";
import { SealedRun } from "./support/sealed-run";
import { EXAMPLE } from "./support/server";
import { alert, button, follow, heading, invite, open, submitDialog } from "./support/steps";

const A_DAY_MS = 86_400_000;

test.skip(spawnSync("prometheus", ["--version"]).status !== 0, "Prometheus is not installed.");

/** Three watches at once: of the example, of the hardened one, and of that one through a Prometheus which is stopped. */
async function runBothExamples(folder: string) {
  const [weak, hardened] = [new SealedRun(folder), new SealedRun(folder)];
  const systems = [new LiveOrders(EXAMPLE, folder), new LiveOrders(`${EXAMPLE}-hardened`, folder)];
  const [weakSystem, hardenedSystem] = systems;
  try {
    await Promise.all(systems.map((system) => system.start()));
    const [ofWeak, ofHardened, doomed] = await Promise.all([
      weakSystem.prometheus(),
      hardenedSystem.prometheus(),
      hardenedSystem.prometheus(),
      weak.seal(EXAMPLE, { seconds: 60, analysedAt: new Date(Date.now() - A_DAY_MS) }),
      // With a deadline on the charge, the team has agreed how long a checkout may wait.
      hardened.seal(`${EXAMPLE}-hardened`, {
        seconds: 7,
        steadyStatePredicate: "checkout_duration_seconds < 5s",
        analysedAt: new Date(),
      }),
    ]);
    await Promise.all([ofWeak, ofHardened, doomed].map(({ warmedUp }) => warmedUp()));
    const untilUndone = (watch) => () => expect.poll(watch.isUndone, { intervals: [50] }).toBe(true);

    const [breached, blind] = await Promise.all([
      weak.watch(ofWeak.url, "breached"),
      hardened.watch(doomed.url, "blind"),
    ]);
    doomed.stop();
    const landings = await Promise.all([
      weakSystem.strike(weak.fault, untilUndone(breached)).then((landing) => ({ ...landing, watch: breached })),
      hardened.watch(ofHardened.url, "held").then(async (watch) => ({
        ...(await hardenedSystem.strike(hardened.fault, untilUndone(watch))),
        watch,
      })),
    ]);
    expect(landings.map(({ landed }) => landed)).toEqual([true, true]);
    const held = landings[1].watch;
    await Promise.all([breached, held, blind].map(({ ended }) => ended));
    return { weak, hardened, breached, held, blind };
  } finally {
    for (const system of systems) system.stop();
  }
}

async function importBrief(page: Page, path: string): Promise<void> {
  await open(page, new URL("/studies", page.url()).href);
  await button(page, "Import a brief").click();
  await page.getByLabel("Brief file").setInputFiles(path);
  await button(page.getByRole("dialog"), "Import").click();
  await expect(heading(page)).toHaveText("Sealed brief for orders");
}

async function recordFile(page: Page, path: string): Promise<void> {
  await button(page, "Record a run").click();
  await page.getByLabel("The run's file").setInputFiles(path);
  await button(page, "Record it").click();
}

const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });

test("a watched run is stopped in time, recorded, and read by a manager", async ({ staff, folder, newDevice }) => {
  const { weak, hardened, breached, held, blind } = await runBothExamples(folder);

  await test.step("each watch undid the fault: on the stop rule, on time, and on losing Prometheus", async () => {
    const expected = [
      [breached, 3, "stop-rule"],
      [held, 0, "time-limit"],
      [blind, 3, "signal-lost"],
    ];
    for (const [watch, exitCode, ending] of expected) {
      const { code, stderr } = await watch.ended;
      const { reason } = JSON.parse(await readFile(watch.log, "utf8")).ending;
      expect([code, reason, watch.isUndone()], stderr).toEqual([exitCode, ending, true]);
    }
  });

  await test.step("the example is breached, and its fix gets an owner", async () => {
    await importBrief(staff, weak.briefPath);
    await recordFile(staff, held.log);
    await expect(alert(staff)).toContainText("is a run of the brief with hash");
    await staff.getByRole("radio", { name: /^From what I saw/ }).check();
    await inspect(staff, "record-a-run");
    await staff.getByRole("radio", { name: /^From a file/ }).check();
    await button(staff.getByRole("dialog"), "Close").click();
    await recordFile(staff, breached.log);
    await expect(verdict(staff)).toContainText("Breached");
    const lessons = {
      "What was learned": "Every checkout hangs until the customer gives up.",
      "The fix": "Give the charge a deadline.",
      "Its owner": "The checkout team",
    };
    await submitDialog(button(staff, "Add to this run"), lessons, "Save");
  });

  await test.step("the hardened example is inconclusive without Prometheus, and holds with it", async () => {
    await importBrief(staff, hardened.briefPath);
    await recordFile(staff, blind.log);
    await expect(verdict(staff)).toContainText(/Inconclusive.*Prometheus could not be reached/);
    await recordFile(staff, held.log);
    await expect(verdict(staff)).toContainText("Held");
    await expect(staff.getByRole("region", { name: "Every run of this brief" }).getByRole("link")).toHaveCount(2);
  });

  const manager = await newDevice();
  await test.step("a manager finds the breach by its outcome, and reads one page", async () => {
    await invite(staff, manager, "Test Manager", "Manager");
    await open(manager, new URL("/briefs", manager.url()).href);
    const briefs = manager.getByRole("list", { name: "Sealed briefs" }).getByRole("link");
    await expect(briefs).toHaveCount(2);
    await manager.getByLabel("Outcome").selectOption("Breached");
    await button(manager, "Search").click();
    await expect(briefs).toHaveCount(1);
    await briefs.click();
    await expect(verdict(manager)).toContainText(/Breached.*reached 5 seconds/);
    await expect(manager.getByRole("img", { name: /^The response time of orders-api\. Before: / })).toBeVisible();
    await expect(manager.getByRole("region", { name: "What follows" })).toContainText("The checkout team");
    await expect(button(manager, "Add to this run")).toHaveCount(0);
    await inspect(manager, "outcome");
  });

  await test.step("the system's page shows the fix as proven, and the next study tests another", async () => {
    await follow(manager, "See where the system stands");
    await expect(manager.getByRole("region", { name: "Proven", exact: true })).toContainText("waits up to 5 min");
    await expect(manager.getByRole("region", { name: "Fixed, not yet proven" })).toContainText("order-store");
    await open(staff, manager.url());
    await inspect(staff, "system");
    await button(staff, "Plan the next one").click();
    await staff.waitForURL(/candidates$/);
    await expect(staff.getByRole("region", { name: "Shortlist" })).toContainText("Is this really fixed: order-store");
  });
});

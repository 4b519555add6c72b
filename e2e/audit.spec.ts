import { expect } from "@playwright/test";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { premortem } from "./support/command";
import { test } from "./support/fixtures";
import { inspect, unfold } from "./support/inspect";
import { EXAMPLE } from "./support/server";
import {
  alert,
  analyseExample,
  button,
  exportAs,
  follow,
  goToStep,
  heading,
  submitDialog,
  submitFolder,
} from "./support/steps";

const HANG = "orders-api waits up to 5 min on payments-api";

test("a finding links to its candidate, and dismissing it takes the candidate away", async ({ staff: page }) => {
  await analyseExample(page);
  await follow(page, /^Audit$/);
  const finding = page.getByRole("article").filter({ hasText: HANG });
  await finding.getByRole("link", { name: /^Candidate/ }).click();
  await expect(page.locator("article:target")).toContainText(HANG);
  await page.locator("article:target").getByRole("link", { name: "Audit finding" }).click();
  await expect(heading(page)).toHaveText("Resilience audit");
  await expect(finding).toBeInViewport();
  const shownSlice = page.getByLabel("Slice", { exact: true }).locator("option:checked");
  await expect(shownSlice).toHaveText("Every slice");
  await follow(page, /^Audit$/);
  await expect(shownSlice).toContainText("POST /orders");

  await submitDialog(button(finding, "Dismiss"), { Reason: "The mesh sets a deadline" }, "Dismiss the finding");
  await expect(finding).toHaveCount(0);
  await goToStep(page, "Candidates");
  await expect(page.getByRole("region", { name: "Shortlist" })).not.toContainText(HANG);

  await follow(page, /^Audit$/);
  await submitDialog(
    button(page, "Declare: Recovery objective"),
    { "Recovery objective": "Back within ten minutes" },
    "Declare",
  );
  await expect(page.getByText("Back within ten minutes")).toContainText("declared");
  expect(await readFile(await exportAs(page, "Markdown"), "utf8")).toMatch(
    /Back within ten minutes.*The mesh sets a deadline/s,
  );
  await page.getByText("1 dismissed finding").click();
  const count = Number(/(\d+) findings/.exec(await shownSlice.innerText())?.[1]);
  await button(page, "Restore").click();
  await expect(finding).toBeVisible();
  await expect(shownSlice).toContainText(`${count + 1} findings`);
});

test("a gauntlet run that is attached shows its timeline, and marks the finding as reproduced", async ({
  staff: page,
  folder,
}) => {
  const source = join(folder, "orders");
  await cp(EXAMPLE, source, { recursive: true });
  await submitFolder(page, source);
  await expect(heading(page)).toHaveText("What the source says");
  premortem("gauntlet", "run", source, "--yes", "--only", "payments-hang");

  await follow(page, "Gauntlet");
  await button(page, "Attach results").click();
  await page
    .getByLabel("Results file")
    .setInputFiles({ name: "other.json", mimeType: "application/json", buffer: Buffer.from("{}") });
  await button(page, "Attach").click();
  await expect(alert(page)).toContainText("gauntlet");
  await page.getByLabel("Results file").setInputFiles(join(source, "docs/Chaos_Report.json"));
  await button(page, "Attach").click();
  const scenario = page.getByRole("article", { name: "payments-hang" });
  await expect(scenario.getByRole("figure")).toContainText(/Fault from [\d.]+ m?s to [\d.]+ s/);
  await unfold(page);
  await inspect(page, "gauntlet-run");

  await scenario.getByRole("link").click();
  await expect(page.getByRole("article").filter({ hasText: HANG })).toContainText("Reproduced");
});

import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { action, CLUSTER_TYPE, reply, resource, startFakeAzure } from "@/lib/azure/testing/fake-azure";
import { test as base } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { answerQuestions } from "./support/interview";
import { alert, analyseExample, button, exportAs, follow, sealInTheRoom, submitDialog } from "./support/steps";

const test = base.extend<{ azure: Awaited<ReturnType<typeof startFakeAzure>> }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  azure: async ({}, provide) => {
    const azure = await startFakeAzure();
    await provide(azure);
    await azure.stop();
  },
  settings: ({ azure }, provide) => provide(azure.environment),
});

async function pickWorkspace(page: Page): Promise<void> {
  await button(page, "Ask Azure").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Workspace").selectOption("shop-rg/shop-chaos");
  await expect(dialog.getByLabel("Region")).toHaveValue("westus2");
  await inspect(page, "azure-picker");
  await button(dialog, "Ask Azure").click();
  await expect(dialog).toBeHidden();
}

async function finishStudy(page: Page): Promise<{ limitations: string[]; handoff: any }> {
  await button(page, "Start the interview").click();
  await answerQuestions(page);
  await sealInTheRoom(page);
  return JSON.parse(await readFile(await exportAs(page, "Brief file"), "utf8"));
}

test("a workspace settles which candidates can run, re-ranks them and fills the hand-off", async ({
  staff: page,
  azure,
}) => {
  azure.state.resources = [resource(CLUSTER_TYPE, "blue-aks"), resource(CLUSTER_TYPE, "green-aks")];
  azure.state.actions.push(action("clockSkew", "Clock Skew", CLUSTER_TYPE));
  await analyseExample(page);
  await follow(page, "See the candidates");
  const cards = page.getByRole("region", { name: "Shortlist" }).getByRole("article");
  await expect(cards.filter({ hasText: "Provisional" })).toHaveCount(4);
  await expect(cards.first()).not.toContainText("waits up to 5 min");

  await pickWorkspace(page);
  await expect(page.getByRole("row", { name: /^payments-api/ })).toContainText("Ambiguous");
  for (const part of ["orders-api", "payments-api", "order-store"]) {
    await button(page, `Choose the resource for ${part}`).click();
    await page.getByRole("dialog").getByLabel("Resource").selectOption("shop-rg/green-aks");
    await button(page, "Use this resource").click();
    // The table folds away once nothing in it is ambiguous.
    await expect(page.getByRole("row", { name: new RegExp(`^${part}`), includeHidden: true })).toContainText(
      "green-aks",
    );
  }
  await expect(cards.first()).toContainText(/waits up to 5 min.*Available in Azure.*SlowDependency/s);
  await expect(cards.last()).toContainText("Unavailable in Azure");
  await inspect(page, "azure-candidates");
  await button(cards.last(), "Azure action").click();
  await page.getByRole("dialog").getByLabel("Action").selectOption("Clock Skew");
  await button(page, "Use this action").click();
  await expect(cards.filter({ hasText: "The facilitator chose it" })).toContainText("Clock Skew can run on green-aks");
  await submitDialog(
    button(cards.filter({ hasText: "SlowDependency" }).first(), "Confirm parameters"),
    { duration: "PT2M" },
    "Confirm these values",
  );

  const { limitations, handoff } = await finishStudy(page);
  expect(limitations.join()).not.toContain("L15");
  expect(JSON.stringify(handoff.parameters)).toContain("PT2M");
  await expect(page.getByRole("region", { name: "Hand-off" })).toContainText(
    /Invoke-ChaosStudyScope\.ps1.*shop-chaos/s,
  );
  expect(await readFile(await exportAs(page, "Chaos Mesh"), "utf8")).toContain("NetworkChaos");
  expect(new Set(azure.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});

test("with Azure gone, candidates are provisional again and the study still seals, with L15", async ({
  staff: page,
  azure,
}) => {
  await analyseExample(page);
  await follow(page, "See the candidates");
  azure.state.intercept = (_: URL, response: unknown) => reply(response, 403, "AuthorizationFailed");
  await button(page, "Ask Azure").click();
  await expect(page.getByRole("dialog")).toContainText("no Reader role");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Azure" })).toContainText(/could not be read.*no Reader role/);

  azure.reset();
  await pickWorkspace(page);
  await expect(page.getByText("Available in Azure", { exact: true }).first()).toBeVisible();

  await azure.stop();
  await button(page, "Ask again").click();
  await expect(page.getByRole("region", { name: "Azure" })).toContainText("Azure could not be read");
  await expect(page.getByText("Available in Azure", { exact: true })).toHaveCount(0);
  expect((await finishStudy(page)).limitations.join()).toContain("L15");
});

test("an administrator chooses and tests the credential, which never comes back to the browser", async ({
  staff: page,
  azure,
}) => {
  await follow(page, "Administration");
  await follow(page, /^Azure$/);
  await page.getByRole("radio", { name: /^Bearer token/ }).check();
  for (const [token, outcome] of [
    ["a-wrong-token", /not signed in/i],
    [azure.token, /Signed in\. It can read/],
  ] as const) {
    await page.getByLabel("Token", { exact: true }).fill(token);
    await button(page, "Save").click();
    await expect(page.getByText("Saved.")).toBeVisible();
    await button(page, "Test the credential").click();
    await expect(alert(page)).toContainText(outcome);
  }
  expect(await (await page.request.get(page.url())).text()).not.toContain(azure.token);
});

import { expect } from "@playwright/test";
import { ANSWERS_QUESTION } from "@/lib/model/brief";
import { PHONE, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { acceptButton, acceptReading, answerQuestions, give, moveOn } from "./support/interview";
import {
  alert,
  analyseExample,
  button,
  follow,
  heading,
  issueLink,
  open,
  sealAsApprover,
  startInterview,
} from "./support/steps";

test("a customer on a phone writes loosely, corrects the reading on the spot, and seals what they meant", async ({
  staff,
  newDevice,
}) => {
  const phone = await newDevice(PHONE);
  await analyseExample(staff);
  await startInterview(staff);
  await open(phone, await issueLink(staff, "Test Approver"));
  await button(phone, "Continue as Test Approver").click();
  const part = (name: string, side: string) => phone.getByRole("radiogroup", { name }).getByLabel(side);

  await test.step("the failure is read back, and a reload does not skip it", async () => {
    await phone.getByText("Question 1 of 9").waitFor();
    await moveOn(phone, () => give(phone, "do orders still go thru when payments-api gets slow"));
    await open(phone, phone.url());
    await expect(phone.getByLabel("The part that fails")).toHaveValue("payments-api");
    await expect(phone.getByRole("radio", { name: /^Slow/ })).toBeChecked();
    await answerQuestions(phone, { before: 5 });
  });

  await test.step("words that were not understood are settled beside their control", async () => {
    await moveOn(phone, () =>
      give(phone, "payments-api is fine, 10 mins tops. stay away from anything the auditors look at"),
    );
    const clause = phone.getByRole("group", { name: /auditors/ });
    await expect(clause).toContainText("Not understood");
    await expect(phone.getByLabel("Time limit", { exact: true })).toHaveValue("10");
    await inspect(phone, "read-back-limits");

    await part("payments-api", "Leave alone").check();
    await expect(phone.getByText("Your question would go unanswered")).toBeVisible();
    await part("payments-api", "May touch").check();
    await part("order-store", "Leave alone").check();
    await clause.getByLabel("The parts below are set as I meant").check();
    await phone.getByLabel("Time limit", { exact: true }).fill("2");
    await open(phone, phone.url());
    await expect(acceptButton(phone)).toHaveText("Save and continue");
    await acceptReading(phone);
  });

  await test.step("stop rules are changed, added and removed", async () => {
    await moveOn(phone, () => give(phone, "bail if errors go over 1 in 20, or if latency goes over 3s"));
    const rule = phone.getByRole("group", { name: "Stop rule 1" });
    await expect(rule).toContainText("above 5%");
    await rule.getByLabel("Of", { exact: true }).selectOption("payments-api");
    await rule.getByLabel("Number").fill("1");
    await button(phone, "Remove stop rule 2").click();
    await button(phone, "Add another stop rule").click();
    const added = phone.getByRole("group", { name: "Stop rule 2" });
    await added.getByLabel("Watch").selectOption("Being down");
    await added.getByLabel("Of", { exact: true }).selectOption("orders-api");
    await inspect(phone, "read-back-stop-rule");
    await acceptReading(phone);
  });

  await test.step("the rate is given with no words", async () => {
    await answerQuestions(phone, { before: 8 });
    await button(phone, "Choose from lists instead").click();
    await phone.getByLabel("Traffic during the test", { exact: true }).fill("10");
    await moveOn(phone, () => button(phone, "Continue").click());
    await expect(phone.getByText("Question 9 of 9")).toBeVisible();
    await answerQuestions(phone);
  });

  await test.step("a reading that someone else changes is not saved over", async () => {
    for (const page of [phone, staff]) await button(page, "Correct: Limits").click();
    await phone.getByLabel("Losing data").selectOption("Acceptable");
    await staff.getByLabel("Losing data").selectOption("Not acceptable");
    await acceptReading(staff);
    await acceptButton(phone).click();
    await expect(alert(phone)).toHaveCount(2);
    await button(phone, "Show the latest").click();
    await expect(phone.getByLabel("Losing data")).toHaveValue("false");
    await acceptReading(phone);
  });

  await button(phone, "Compare the experiments").click();
  await expect(heading(phone)).toHaveText("Experiments we could run");
  const asked = phone.getByRole("article").filter({ hasText: ANSWERS_QUESTION });
  await expect(asked).toContainText(/error rate of payments-api is above 1%.*As first said.*1 in 20/s);
  await follow(phone, "Go to the decision");
  await expect(phone.getByRole("radio", { name: ANSWERS_QUESTION })).toBeChecked();
  await sealAsApprover(phone);
  const summary = phone.getByRole("article", { name: "Summary" });
  await expect(summary).toContainText(
    /payments-api is slow.*Only payments-api.*Everything else.*At most 2 minutes.*error rate of payments-api is above 1%.*orders-api is down.*10 a minute/s,
  );
  await expect(summary).not.toContainText(/not understood|above 3 seconds/i);
});

import { button, expect, region, test } from "./screen.ts";

const CODE_FIELD = { name: "Your answer or code" };

test.beforeEach(async ({ nudge, mock }) => {
  mock.signOut();
  await nudge.call("check_agents", {});
});

test("signing in from a waiting job, in the browser, starts the job", async ({ ui, nudge, mock, page }) => {
  await nudge.giveCard("Tidy up");
  const card = await ui.open("Tidy up");
  await button(card, "Sign in").click();
  const dialog = page.getByRole("dialog", { name: "Sign in to Mock" });
  await button(dialog, "Sign in to Mock").click();
  await expect(dialog.getByRole("link", { name: "Open sign-in page" })).toHaveAttribute(
    "href",
    "https://sign-in.example/device?code=42",
  );
  await expect(dialog.getByRole("textbox")).toBeHidden();
  mock.open("browser");
  await expect(ui.toasts).toContainText("Mock is signed in.");
  await expect(dialog).toBeHidden();
  await expect(region(card, "Answer")).toBeVisible();
});

test("a wrong code fails, the right one works, and neither is stored", async ({ ui, page }) => {
  await button(page.getByRole("main"), "Sign in").click();
  await button(ui.dialog, "Sign in with a code").click();
  await expect(region(ui.dialog, "What Mock says")).toContainText("Code:");
  await ui.expectAccessible();
  await page.getByRole("textbox", CODE_FIELD).fill("wrong-code");
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("wrong-code");
  await button(ui.dialog, "Enter").click();
  await expect(button(ui.dialog, "Sign in to Mock")).toBeVisible();
  await ui.expectAccessible();
  await button(ui.dialog, "Try again").click();
  await expect(region(ui.dialog, "What Mock says")).toContainText("Code:");
  await expect(page.getByRole("textbox", CODE_FIELD)).toBeEmpty();
  await page.keyboard.type("1234\n");
  await expect(ui.toasts).toContainText("Mock is signed in.");
  await expect(page.getByRole("main")).not.toContainText("No agent is ready");
});

test("arrows reach the agent in order, and closing ends its sign-in", async ({ ui, page, sandbox }) => {
  const typed: string[] = [];
  page.on(
    "request",
    (request) => request.url().endsWith("/type_in_sign_in") && typed.push(request.postDataJSON().keys),
  );
  await ui.link("This computer").click();
  await button(ui.agent("Mock"), "Sign in").click();
  await button(ui.dialog, "Sign in with a code").click();
  await page.getByRole("textbox", CODE_FIELD).press("ArrowDown");
  await button(ui.dialog, "Up").click();
  await expect.poll(() => typed).toEqual(["\u001b[B", "\u001b[A"]);
  const isSigningIn = () => JSON.stringify(sandbox.processes()).includes("--login");
  expect(isSigningIn()).toBe(true);
  await ui.close();
  await expect.poll(isSigningIn).toBe(false);
  await expect(ui.agent("Mock")).toContainText("Signed out");
});

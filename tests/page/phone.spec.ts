import type { Page } from "@playwright/test";
import { hexOf, PhoneClient } from "../support/phone/client.ts";
import { phoneLink, turnOn } from "../support/phone/fixtures.ts";
import { ADDRESSES } from "../support/phone/network.ts";
import { scanPicture } from "../support/phone/qr.ts";
import { agentText, streamedText, wholeTranscript } from "../support/transcript.ts";
import { openPastWarning, test } from "./phone-screen.ts";
import { button, choose, expect, region } from "./screen.ts";

test.use({ failsRequests: true, colorScheme: "dark" });

const PANEL_WINDOW = { width: 400, height: 620 };

async function scan(page: Page): Promise<string> {
  await expect(page.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });
  return scanPicture(await page.screenshot()) ?? "unreadable";
}

test("a phone scans the code, chats, starts a job, survives a lost link, and is unpaired", async ({
  ui,
  page,
  phone,
  nudge,
  network,
  mock,
  sandbox,
}) => {
  const access = region(page, "Phone");
  const transcript = region(phone.chat, "Transcript");
  const notReachable = phone.page.getByText("Paired, not reachable");

  const link = await test.step("turn it on", async () => {
    await page.setViewportSize(PANEL_WINDOW);
    await ui.link("This computer").click();
    await expect(access).toContainText("this network only, while this computer is awake, and without notifications");
    await expect(access.getByRole("checkbox", { name: "work" })).toBeChecked();
    await button(access, "Use on my phone").click();
    await expect(button(access, "Keep the key in a file")).toBeInViewport();
    await button(access, "Keep the key in a file").click();
    await expect(region(access, "Shared folders")).toContainText(sandbox.work);
    const link = await scan(page);
    expect(link).toMatch(`https://${ADDRESSES.wlan0}:`);
    expect(hexOf(await access.textContent())).toContain(await new PhoneClient(network.phone, link).fingerprint());
    await ui.expectAccessible();
    return link;
  });

  await test.step("pair", async () => {
    await openPastWarning(phone.page, link);
    await expect(region(phone.page, "Backlog")).toBeVisible();
    await expect(access).toContainText("Chrome on Android is paired.");
    await expect(access.getByRole("textbox")).not.toHaveValue(link);
    expect(await scan(page)).toBe(await access.getByRole("textbox").inputValue());
  });

  await test.step("start a job", async () => {
    mock.when("Greet", { write: "greeting.txt", content: "Hello" }, { say: "Written." });
    await phone.give("Greet");
    await expect(phone.titles("Review")).toHaveText(["Greet"]);
    expect(sandbox.read("work/greeting.txt")).toBe("Hello");
  });

  await test.step("lose the link in the middle of a reply", async () => {
    const later = [{ wait: "back" }, { stream: 50, delay: 5 }, { say: "The end." }];
    mock.when("Count", { say: "Start. " }, { wait: "seen" }, { stream: 200, delay: 5 }, ...later);
    await button(phone.page, "Chat").click();
    await phone.say("Count");
    await expect(transcript).toContainText("Start.");
    mock.open("seen");
    await expect(transcript).toContainText("chunk 1 ");
    network.setPhoneWifi("down");
    await expect(notReachable).toBeVisible();
    await mock.reached("back");
    await nudge.addCard("Meanwhile");
    network.setPhoneWifi("up");
    await expect(notReachable).toBeHidden();
    mock.open("back");
    const whole = `Start. ${streamedText(200)}${streamedText(50)}The end.`;
    await expect(transcript.getByRole("paragraph").filter({ hasText: "chunk" })).toHaveText([whole]);
    const [{ id: chatId }] = (await nudge.call("list_chats", {})).chats;
    expect(agentText(await wholeTranscript(nudge, { chatId }))).toBe(whole);
    await expect(phone.page.locator("a", { hasText: "Meanwhile" })).toHaveCount(1);
  });

  await test.step("be refused what is the owner's", async () => {
    const token = await phone.page.evaluate(() => JSON.parse(localStorage["nudge.token"]));
    const client = new PhoneClient(network.phone, link, token);
    expect(await client.refusal("create_pairing")).toMatchObject({ status: 403 });
    expect(await client.refusal("list_folders", { path: sandbox.home })).toMatchObject({ status: 403 });

    await phone.page.goto(new URL("/panel", link).href);
    await expect(phone.agent("Mock")).toContainText("Ready");
    await expect(phone.page.getByRole("main").getByRole("button")).toHaveText([/models/]);
    await phone.page.goto(new URL("/settings", link).href);
    await expect(region(phone.page, "Job notifications")).toContainText("They need Tailscale");
    await expect(phone.page.getByRole("main").getByRole("button")).toHaveCount(0);

    await phone.link("Board").click();
    await button(access, "Stop sharing work").click();
    await expect(phone.page.getByText("This phone cannot start jobs yet")).toBeAttached();
    expect(await client.refusal("create_chat", { agent: "mock" })).toMatchObject({ status: 403 });
  });

  await test.step("be unpaired", async () => {
    await choose(button(page, "More for Chrome on Android"), "Unpair…");
    await button(ui.dialog, "Unpair").click();
    await expect(phone.page.getByRole("heading", { name: "This phone is no longer paired" })).toBeVisible();
    await phone.expectAccessible();
    await expect(region(page, "Paired devices")).not.toContainText("Android");
  });
});

test("Settings changes the network, renames a device and turns it off", async ({ ui, page, nudge, network }) => {
  await network.plugIn("eth0");
  await turnOn(nudge, "wlan0");
  await ui.link("Settings").click();
  const access = region(page, "Phone");
  await access.getByRole("button", { name: "Network" }).click();
  await page.getByRole("menuitemradio", { name: ADDRESSES.eth0 }).click();
  await expect(access.getByRole("textbox")).toHaveValue(new RegExp(`^https://${ADDRESSES.eth0}:`));
  await button(access, "Share “work”").click();
  await expect(button(access, "Stop sharing work")).toBeVisible();

  const thisBrowser = region(page, "Paired devices").getByRole("listitem").filter({ hasText: "This browser" });
  await choose(thisBrowser.getByRole("button"), "Rename…");
  await ui.dialog.getByRole("textbox").fill("My desk");
  await button(ui.dialog, "Rename").click();
  await expect(thisBrowser.getByRole("heading", { level: 3 })).toHaveText("My desk");
  await button(access, "Share another folder…").click();
  const path = ui.dialog.getByRole("textbox", { name: "Folder path" });
  await expect(path).toHaveValue(nudge.sandbox.home);
  await path.fill(nudge.sandbox.folder("photos"));
  await button(ui.dialog, "Use this folder").click();
  await expect(button(access, "Stop sharing photos")).toBeVisible();
  await button(access, "Turn off").click();
  await expect(button(access, "Use on my phone")).toBeVisible();
});

test.describe("with a certificate that the phone trusts", () => {
  test.use({ trustsCertificate: true });

  test("the home-screen app pairs by a pasted link, notifies, and waits for the computer", async ({ phone, nudge }) => {
    const { page } = phone;
    const { url } = await turnOn(nudge);
    await page.context().grantPermissions(["notifications"]);
    await page.goto(`${url}`);
    const { errors, data = "" } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
    expect(errors).toEqual([]);
    for (const { src, sizes } of JSON.parse(data).icons) {
      const { width, height } = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return { width, height };
      }, src);
      expect(`${width}x${height}`).toBe(sizes);
    }

    const pasted = [
      ["hello", "not a pairing link"],
      [await nudge.newPairingUrl(), "for another address"],
    ];
    for (const [text, complaint] of pasted) {
      await page.getByLabel("Pairing link").fill(text);
      await button(page, "Pair").click();
      await expect(page.getByRole("alert")).toContainText(complaint);
    }
    await page.getByLabel("Pairing link").fill(await phoneLink(nudge));
    await button(page, "Pair").click();
    await phone.link("Settings").click();
    await expect(region(page, "Job notifications")).toContainText("On.");

    await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
    const { cardId } = await nudge.giveCard("Tell me");
    const shown = async () => {
      const notifications = await (await navigator.serviceWorker.ready).getNotifications();
      return notifications.map(({ title, data }) => [title, data]);
    };
    await expect.poll(() => page.evaluate(shown)).toEqual([["Tell me", expect.stringContaining(cardId)]]);

    await nudge.stop();
    await page.reload();
    await expect(page.getByRole("heading", { name: "Paired, not reachable" })).toBeVisible();
    await nudge.start();
    await expect(region(page, "This phone")).toBeVisible();
  });
});

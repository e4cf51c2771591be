import { phoneLink, turnOn } from "../support/phone/fixtures.ts";
import { test } from "./phone-screen.ts";
import { button, expect, region } from "./screen.ts";

test.use({ trustsCertificate: true });

test("a phone chats and browses only in shared folders", async ({ phone, nudge, sandbox }) => {
  const [path, workspace] = [sandbox.folder("shared"), sandbox.folder("shared/recipes")];
  await nudge.converse(await nudge.openChat(), "In a private folder");
  await turnOn(nudge);
  await phone.page.goto(await phoneLink(nudge));
  await button(phone.page, "Chat").click();
  await expect(phone.chat).toContainText("No folder is shared yet");

  await nudge.call("set_folder_shared", { path, shared: true });
  await button(phone.chat, `Chat folder: ${path}`).click();
  await button(phone.dialog, "Shared folders").click();
  await expect(button(phone.dialog, "Use this folder")).toBeDisabled();
  for (const name of ["shared", "recipes"]) await button(phone.dialog.getByRole("list"), name).click();
  await expect(phone.dialog.getByRole("navigation", { name: "Parent folders" })).toHaveText("sharedrecipes");
  await button(phone.dialog, "Use this folder").click();
  await expect(phone.dialog).toBeHidden();
  await phone.say("What is for dinner?");
  await expect(region(phone.chat, "Transcript")).toContainText("Echo:");
  expect((await nudge.call("list_chats", {})).chats[0]).toMatchObject({ workspace });

  await button(phone.chat, "Past chats").click();
  await expect(phone.dialog.getByRole("listitem")).toHaveText([/What is for dinner/]);
  await phone.close();
  await nudge.call("set_folder_shared", { path, shared: false });
  await expect(phone.chat).toContainText("No folder is shared yet");
  await expect(phone.chat).not.toContainText("What is for dinner?");
  await nudge.call("set_folder_shared", { path: sandbox.work, shared: true });
  await expect(region(phone.chat, "Recent chats").getByRole("button")).toHaveText(["In a private folder"]);
  await expect(button(phone.chat, "New chat")).toBeHidden();
});

import { button, expect, region, test } from "./screen.ts";

test("hostile Markdown and HTML stay inert wherever they are shown", async ({ ui, nudge, mock, page }) => {
  const bait = `${nudge.url}/bait`;
  const hostile = [
    `<img src="${bait}" onerror="document.title='owned'"> <script>document.title='owned'</script>`,
    `<iframe src="${bait}"></iframe> <style>body{display:none}</style> <p style="color:red">styled</p>`,
    `![a picture](${bait}) [run me](javascript:document.title='owned') [a page](${nudge.url}/page)`,
    `![x" onerror="alert(1)](${bait}"onload="alert(1))`,
  ].join("\n\n");
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  mock.when("<b>Bold</b>", { say: hostile });
  const { cardId } = await nudge.giveCard("<b>Bold</b>", hostile);
  await nudge.call("add_comment", { cardId, body: hostile });

  const card = await ui.open("<b>Bold</b>");
  await expect(region(card, "Answer")).toBeVisible();
  await button(card, "What the agent did").click();
  for (const name of ["Description", "Answer", "Transcript", "Comments"]) {
    const text = region(card, name);
    const link = text.getByRole("link", { name: "a page" });
    await expect(link).toHaveAttribute("target", "_blank");
    await expect(link).toHaveAttribute("rel", /noopener/);
    await expect(text).toContainText("<script>document.title='owned'</script>");
    await expect(text.getByRole("link", { name: "run me" })).toHaveCount(0);
    await expect(text.locator("img, script, iframe, style, [style], [onerror], [onload]")).toHaveCount(0);
  }
  await expect(page).toHaveTitle("My board · Nudge");
  expect(requests.filter((url) => url.includes("bait"))).toEqual([]);
});

test("Enter that confirms an input method's text submits nothing", async ({ ui, nudge }) => {
  const fields = [await ui.write("にほん"), ui.chat.getByRole("textbox")];
  for (const field of fields) {
    await field.fill("日本");
    await field.dispatchEvent("keydown", { key: "Enter", isComposing: true });
    await field.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
    await field.pressSequentially("語");
    await expect(field).toHaveValue("日本語");
    await field.press("Enter");
    await expect(field).toHaveValue("");
  }
  await expect(region(ui.chat, "Transcript")).toContainText("日本語");
  expect(await nudge.cardTitles()).toEqual(["日本語"]);
});

test("drafts survive a reload", async ({ ui, nudge, page }) => {
  const field = (name: string) => page.getByRole("textbox", { name });
  await nudge.addCard("Notes");
  await ui.write("Half a New card");
  await field("Message").fill("Half a Message");
  await button(await ui.open("Notes"), "Add details").click();
  for (const name of ["Description", "New comment"]) await field(name).fill(`Half a ${name}`);
  await page.reload();
  for (const name of ["New card", "Message", "New comment"]) {
    await expect(field(name)).toHaveValue(`Half a ${name}`);
  }
  await expect(field("Description")).toHaveText("Half a Description");
});

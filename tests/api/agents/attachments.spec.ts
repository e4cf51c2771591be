import { fileURLToPath } from "node:url";
import type { Attachment } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import type { Json } from "../../support/mock/types.ts";
import { wholeTranscript } from "../../support/transcript.ts";
import { replyTo, reporting } from "../../support/turns.ts";

const MEBIBYTE = 1 << 20;

function attachment(name: string, mediaType: string, content: string | Buffer): Attachment {
  return { name, mediaType, data: Buffer.from(content).toString("base64") };
}

const PICTURE = attachment("shot.png", "image/png", "pixels");

/** The blocks that the agent gets after the text. */
async function blocksFor(client: Client, chatId: string, ...attachments: Attachment[]): Promise<Json[]> {
  await client.call("send_message", { chatId, text: reporting({ list: "prompt" }), attachments });
  const { messages = [] } = await client.waitForChat(chatId);
  return JSON.parse(messages[1].text).slice(1);
}

test.describe("with an agent that takes pictures", () => {
  test.use({ mockAgent: { flags: ["--pictures"] } });

  test("a picture is in the prompt, and a file is where the agent can read it", async ({ nudge }) => {
    const chatId = await nudge.openChat();
    const blocks = await blocksFor(nudge, chatId, PICTURE, attachment("../my nötes.txt", "text/plain", "Buy milk"));
    expect(blocks).toMatchObject([
      { type: "image", mimeType: "image/png", data: PICTURE.data },
      { type: "resource_link", name: "../my nötes.txt" },
    ]);
    expect(await replyTo(nudge, chatId, reporting({ shell: `cat '${fileURLToPath(blocks[1].uri)}'` }))).toBe(
      "Buy milk",
    );
    expect((await wholeTranscript(nudge, { chatId }))[0]).toMatchObject({
      attachments: ["shot.png", "../my nötes.txt"],
    });
  });
});

test("an agent that takes no pictures gets one as a file", async ({ nudge }) => {
  const blocks = await blocksFor(nudge, await nudge.openChat(), PICTURE);
  expect(blocks).toMatchObject([{ type: "resource_link", name: "shot.png", mimeType: "image/png" }]);
});

test("attachments may be 20 MiB in all, and must be Base64", async ({ nudge }) => {
  const chatId = await nudge.openChat();
  const half = attachment("half.bin", "application/octet-stream", Buffer.alloc(10 * MEBIBYTE));
  const refusal = (...attachments: Attachment[]) =>
    nudge.refusal("send_message", { chatId, text: script(), attachments });
  expect(await refusal(half, half, attachment("one", "text/plain", "1"))).toMatchObject({
    status: 400,
    message: expect.stringContaining("20 MiB"),
  });
  expect(await refusal({ ...PICTURE, data: "not Base64!" })).toMatchObject({
    status: 400,
    message: expect.stringContaining("shot.png"),
  });
  expect(await blocksFor(nudge, chatId, half, half)).toHaveLength(2);
});

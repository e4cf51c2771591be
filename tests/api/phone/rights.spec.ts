import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, script } from "../../support/fixtures.ts";
import { send } from "../../support/http.ts";
import { test } from "../../support/phone/fixtures.ts";
import { agentText, wholeTranscript } from "../../support/transcript.ts";

const FORBIDDEN = { status: 403, code: "forbidden" };

/** Everything that a phone may call. A new operation is refused to it, or added here on purpose. */
const FOR_PHONES = {
  boards: `list_boards get_board create_board update_board list_lists create_list update_list delete_list
    create_label update_label delete_label follow follow_boards`,
  cards: `list_cards get_card create_card update_card move_card set_card_completed my_cards search_cards delete_card
    restore_card list_trash list_comments add_comment list_activity my_notifications mark_notifications_read`,
  canvases: `list_canvases create_canvas get_canvas update_canvas delete_canvas get_canvas_node create_html_node
    update_html_node create_canvas_node update_canvas_node delete_canvas_node`,
  people: "whoami list_members find_user_by_email",
  jobs: `start_job get_job list_jobs cancel_job retry_job get_job_transcript dismiss_proposal start_intake answer_job
    steer_job list_needs_you dismiss_job get_artifact list_machines reload_machine`,
  review: `get_job_changes get_file_diff get_file_version undo_job redo_job keep_changes discard_changes accept_job`,
  schedules: "preview_schedule set_auto_start confirm_auto_start",
  chats: `create_chat list_chats get_chat get_chat_transcript send_message stop_chat wake_chat unqueue_message
    rename_chat delete_chat make_task`,
  computer: "get_computer list_folders create_folder",
};

test("of all operations, a phone is let into exactly those for boards, chats and jobs", async ({ nudge, phone }) => {
  const { paths } = JSON.parse((await send(`${nudge.url}/api/v1/openapi.json`)).text);
  const operations = Object.keys(paths).map((path) => path.replace("/api/v1/", ""));
  const letIn: string[] = [];
  for (const operation of operations.filter((name) => name !== "pair")) {
    // Rights are checked before the input, so an unknown field keeps the operation from running.
    const { status } = await phone.refusal(operation, { unknownField: true });
    expect([400, 403], operation).toContain(status);
    if (status === 400) letIn.push(operation);
  }
  expect(letIn.sort()).toEqual(Object.values(FOR_PHONES).join(" ").split(/\s+/).sort());
  expect((await phone.call("get_computer", {})).computer.isOwner).toBe(false);
});

test("a phone sees and uses shared folders only", async ({ nudge, phone, sandbox }) => {
  const inside = sandbox.folder("work/inside");
  const beside = sandbox.folder("work-private");
  symlinkSync(beside, join(sandbox.work, "link"));
  expect((await phone.call("list_folders", {})).folders).toEqual([{ name: "work", path: sandbox.work }]);
  const { trail } = await phone.call("list_folders", { path: inside });
  expect(trail.map(({ path }) => path)).toEqual([sandbox.work, inside]);
  await phone.call("create_chat", { agent: "mock", workspace: inside });

  for (const path of [beside, sandbox.home, `${sandbox.work}/../work-private`, join(sandbox.work, "link")]) {
    expect(await phone.refusal("list_folders", { path }), path).toMatchObject(FORBIDDEN);
    expect(await phone.refusal("create_folder", { path, name: "new" }), path).toMatchObject(FORBIDDEN);
    expect(await phone.refusal("create_chat", { agent: "mock", workspace: path }), path).toMatchObject(FORBIDDEN);
  }
  await phone.refusal("create_folder", { path: sandbox.work, name: "../work-private/new" });
  expect(existsSync(join(beside, "new"))).toBe(false);

  await nudge.call("set_workspace", { path: beside });
  expect(await phone.refusal("start_job", { cardId: (await phone.addCard("Job")).id })).toMatchObject(FORBIDDEN);
  expect((await phone.call("create_chat", { agent: "mock" })).chat.workspace).toBe(sandbox.work);
});

test("a phone reviews and undoes jobs in shared folders only", async ({ nudge, phone, sandbox }) => {
  const write = async () => {
    const { id } = await nudge.giveCard("Write", script({ write: "notes.txt", content: "New" }, { say: "Done." }));
    return (await nudge.waitForJob(id, "succeeded")).id;
  };
  expect((await phone.call("undo_job", { jobId: await write() })).applied).toBe(true);

  await nudge.call("set_workspace", { path: sandbox.folder("diary") });
  const jobId = await write();
  const path = "notes.txt";
  const inputs = {
    get_job_changes: {},
    get_file_diff: { path },
    get_file_version: { path, version: "after" },
    undo_job: {},
    redo_job: {},
    keep_changes: {},
    discard_changes: {},
  };
  for (const [operation, input] of Object.entries(inputs)) {
    expect(await phone.refusal(operation, { jobId, ...input }), operation).toMatchObject(FORBIDDEN);
  }

  const [first, later] = [await nudge.addCard("First"), await nudge.addCard("Later")];
  await nudge.call("set_auto_start", { cardId: later.id, waitsFor: [first.id] });
  await phone.call("update_card", { cardId: later.id, description: script({ write: path, content: "The phone's" }) });
  expect(await phone.refusal("confirm_auto_start", { cardId: later.id })).toMatchObject(FORBIDDEN);
  await phone.call("set_card_completed", { cardId: first.id, completed: true });
  const { card } = await nudge.call("get_card", { cardId: later.id });
  expect(card.autoStart?.needsConfirming).toBe(true);
  expect(card.job).toBeFalsy();
  expect(sandbox.read("diary/notes.txt")).toBe("New");
});

test("a chat outside the shared folders is hidden from a phone", async ({ nudge, phone, sandbox }) => {
  const { cursor } = await phone.call("follow", {});
  const { chat } = await nudge.call("create_chat", { agent: "mock", workspace: sandbox.folder("diary") });
  await nudge.converse(chat.id, "Dear diary");
  await nudge.addCard("Wakes the phone");
  const seen = [
    await phone.call("follow", { cursor }),
    await phone.call("list_chats", {}),
    await phone.call("list_folders", {}),
  ];
  expect(JSON.stringify(seen)).not.toContain("diary");

  const inputs = {
    get_chat: {},
    get_chat_transcript: {},
    send_message: { text: "Hello" },
    stop_chat: {},
    wake_chat: {},
    rename_chat: { title: "Mine" },
    delete_chat: {},
    make_task: {},
  };
  for (const [operation, input] of Object.entries(inputs)) {
    expect(await phone.refusal(operation, { chatId: chat.id, ...input }), operation).toMatchObject(FORBIDDEN);
  }
});

test("a phone's turns cannot read the home folder, even in a chat that the owner began", async ({
  nudge,
  phone,
  sandbox,
}) => {
  const files = [sandbox.write("home/taxes.txt", "private words"), sandbox.write("work/notes.txt", "shared words")];
  const read = script({ shell: `cat ${files.join(" ")} || true` }, { say: "$LAST" });
  const chatId = await nudge.openChat();
  await nudge.converse(chatId, read);
  const owners = agentText(await wholeTranscript(nudge, { chatId }));
  expect(owners).toContain("private words");

  await phone.converse(chatId, read);
  const inChat = agentText(await wholeTranscript(phone, { chatId })).slice(owners.length);
  const inJob = (await phone.waitForJob((await phone.giveCard("Read", read)).id, "succeeded")).answer;
  for (const answer of [inChat, inJob]) {
    expect(answer).toContain("shared words");
    expect(answer).not.toContain("private words");
  }
});

test("over TLS too, only Nudge's own address and page are answered", async ({ phone }) => {
  const foreign = { headers: { origin: "https://elsewhere.example" } };
  expect(await phone.refusal("whoami", {}, foreign)).toMatchObject(FORBIDDEN);
  expect(await phone.refusal("whoami", {}, { headers: { host: "elsewhere.example" } })).toMatchObject(FORBIDDEN);
});

import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import {
  begin,
  changed,
  DONE,
  expect,
  lines,
  put,
  repositoryOf,
  script,
  test,
  tree,
  work,
} from "../../support/folder.ts";

for (const inPlace of [false, true]) {
  test(`bytes, modes and links come back exactly, ${inPlace ? "in place" : "from a copy"}`, async ({
    nudge,
    sandbox,
  }) => {
    put(sandbox, { ".gitignore": ".env\nbuild/\n", ".gitattributes": "* text=auto\n" });
    if (inPlace) repositoryOf(sandbox, {});
    put(sandbox, {
      ".env": "KEY=1",
      "build/by-hand.txt": "Mine",
      "crlf.txt": "a\r\nb",
      "Größe 1.txt": "",
      swap: "File",
    });
    put(sandbox, { "photos/2020/a.raw": Buffer.from([0, 255, 13, 10]), "run.sh": "true", "locked.txt": "Locked" });
    put(sandbox, { "becomes-file/inside.txt": "Inside", "becomes-link/inside.txt": "Inside" });
    sandbox.folder("work/empty");
    sandbox.write("home/outside/inside.txt", "Not in the folder");
    const modes = { "run.sh": 0o775, "locked.txt": 0o444, "photos/2020": 0o750 };
    for (const [name, mode] of Object.entries(modes)) chmodSync(join(sandbox.work, name), mode);
    symlinkSync("run.sh", join(sandbox.work, "link"));
    symlinkSync("nowhere", join(sandbox.work, "dangling"));
    const [before, outside] = [tree(sandbox.work), tree(join(sandbox.home, "outside"))];

    const commands = [
      "echo KEY=2 > .env; echo c >> crlf.txt; chmod 600 run.sh; mv 'Größe 1.txt' size.txt",
      "rm -rf build photos empty locked.txt dangling link swap becomes-file becomes-link",
      "ln -s crlf.txt link; mkdir -p swap/deep; touch swap/deep/new.txt becomes-file; ln -s ~/outside becomes-link",
    ];
    const jobId = await work(nudge, ...commands.map((shell) => ({ shell })));
    const after = tree(sandbox.work);
    expect(after).toMatchObject({ link: "link to crlf.txt", "run.sh": "100600 true", ".env": "100600 KEY=2\n" });
    expect(await nudge.call("get_job_changes", { jobId })).toMatchObject({ inPlace });

    const preview = await nudge.call("undo_job", { jobId, preview: true });
    expect(preview).toMatchObject({ applied: false, conflicts: [], leftAlone: [] });
    expect(preview.steps).toContainEqual({ path: "photos/2020/a.raw", action: "create" });
    expect(tree(sandbox.work)).toEqual(after);
    for (const [operation, result] of [
      ["undo_job", before],
      ["undo_job", before],
      ["redo_job", after],
      ["undo_job", before],
    ] as const) {
      await nudge.call(operation, { jobId });
      expect(tree(sandbox.work), operation).toEqual(result);
    }
    expect(await nudge.call("get_job_changes", { jobId })).toMatchObject({ applied: 0, held: 0 });
    expect(tree(join(sandbox.home, "outside"))).toEqual(outside);
  });
}

test("later edits stay: text is merged, and anything else waits for a decision", async ({ nudge, sandbox }) => {
  const names = ["clean.txt", "kept.txt", "replaced.txt", "single.txt"];
  put(sandbox, Object.fromEntries(names.map((name) => [name, lines()])));
  const edits = [...names, "new/edited.txt", "new/plain.txt"].map((write) => ({
    write,
    content: lines({ 2: "Agent" }),
  }));
  const jobId = await work(nudge, ...edits);
  await nudge.call("undo_job", { jobId, paths: ["single.txt"] });
  expect(sandbox.read("work/single.txt")).toBe(lines());
  expect(await nudge.call("get_job_changes", { jobId })).toMatchObject({ applied: 5, undone: 1 });

  await work(nudge, { shell: "sed -i 's/Line 10/Other job/' clean.txt" });
  const mine = lines({ 2: "Mine" });
  put(sandbox, { "clean.txt": lines({ 2: "Agent", 10: "Other job", 19: "Mine" }), "new/mine.txt": mine });
  put(sandbox, { "kept.txt": mine, "replaced.txt": mine, "new/edited.txt": mine });
  const edited = tree(sandbox.work);
  const { applied, conflicts } = await nudge.call("undo_job", { jobId, replace: ["replaced.txt"] });
  expect([applied, conflicts.map(({ path }) => path)]).toEqual([false, ["kept.txt", "new/edited.txt"]]);
  expect(tree(sandbox.work)).toEqual(edited);

  const { steps } = await nudge.call("undo_job", {
    jobId,
    replace: ["replaced.txt"],
    keep: ["kept.txt", "new/edited.txt"],
  });
  expect(steps).toContainEqual({ path: "clean.txt", action: "merge" });
  expect(names.map((name) => sandbox.read(`work/${name}`))).toEqual([
    lines({ 10: "Other job", 19: "Mine" }),
    mine,
    lines(),
    lines(),
  ]);
  expect(readdirSync(join(sandbox.work, "new"))).toEqual(["edited.txt", "mine.txt"]);

  await nudge.call("redo_job", { jobId });
  expect(tree(sandbox.work), "what undo overwrote is back").toEqual({
    ...edited,
    "single.txt": `100600 ${lines({ 2: "Agent" })}`,
  });
});

test("in place, what nothing ties to the agent is left unless it is ticked", async ({ nudge, mock, sandbox }) => {
  repositoryOf(sandbox, {
    "agent.txt": "Old",
    "a.log": "Old",
    "mine.txt": "Old",
    "ticked.txt": "Old",
    "between.txt": "Old",
  });
  const jobId = await begin(nudge, { write: "agent.txt", content: "New" }, { shell: "rm *.log" }, { wait: "end" });
  await mock.reached("end");
  put(sandbox, { "mine.txt": "During", "ticked.txt": "During" });
  mock.open("end");
  await nudge.waitForJob(jobId, "succeeded");
  put(sandbox, { "between.txt": "Between turns" });
  await nudge.call("steer_job", { jobId, text: script({ write: "agent.txt", content: "Newer" }, { fail: "No more" }) });
  await nudge.waitForJob(jobId, "failed");

  const { files } = await nudge.call("get_job_changes", { jobId });
  expect(Object.fromEntries(files.map(({ path, possiblyYours }) => [path, possiblyYours]))).toEqual({
    "a.log": false,
    "agent.txt": false,
    "mine.txt": true,
    "ticked.txt": true,
  });
  const result = await nudge.call("undo_job", { jobId, include: ["ticked.txt"] });
  expect(result).toMatchObject({ applied: true, leftAlone: ["mine.txt"] });
  const contents = ["a.log", "agent.txt", "ticked.txt", "mine.txt", "between.txt"].map((name) =>
    sandbox.read(`work/${name}`),
  );
  expect(contents).toEqual(["Old", "Old", "Old", "During", "Between turns"]);
});

test("an edit between two turns survives the undo of both", async ({ nudge, sandbox }) => {
  put(sandbox, { "notes.txt": lines() });
  const jobId = await work(nudge, { shell: "sed -i 's/Line 2$/First turn/' notes.txt" });
  put(sandbox, { "notes.txt": lines({ 2: "First turn", 10: "Mine" }), "mine.txt": "Mine" });
  const second = { shell: "sed -i 's/Line 19/Second turn/' notes.txt; cat mine.txt" };
  await nudge.call("steer_job", { jobId, text: script(second, { say: "$LAST" }) });
  expect((await nudge.waitForJob(jobId, "succeeded")).answer).toBe("Mine");
  expect(sandbox.read("work/notes.txt")).toBe(lines({ 2: "First turn", 10: "Mine", 19: "Second turn" }));
  expect(await changed(nudge, jobId)).toEqual(["changed notes.txt"]);
  await nudge.call("undo_job", { jobId });
  expect(sandbox.read("work/notes.txt")).toBe(lines({ 10: "Mine" }));
});

test("what undo does not reach is named and left alone", async ({ nudge, sandbox }) => {
  put(sandbox, { "node_modules/tool/index.js": "Old", "film.mov": "", "Videos/raw/a.txt": "Old", "notes.txt": "Old" });
  const film = join(sandbox.work, "film.mov");
  truncateSync(film, 101 << 20);
  await nudge.call("set_folder_undo", { path: sandbox.work, enabled: true, exclude: ["Videos/raw"] });
  const edits = ["node_modules/tool/index.js", "Videos/raw/a.txt", "notes.txt"].map((write) => ({
    write,
    content: "New",
  }));
  const jobId = await work(nudge, ...edits, { shell: "echo >> film.mov" });
  const { notCovered, inPlace, files } = await nudge.call("get_job_changes", { jobId });
  expect(inPlace).toBe(true);
  // A file system that can clone covers the film.
  const cloned = files.some(({ path, canUndo }) => path === "film.mov" && canUndo);
  for (const name of ["node_modules", "Videos/raw", ...(cloned ? [] : ["film.mov"])]) {
    expect(notCovered.join()).toContain(name);
  }
  await nudge.call("undo_job", { jobId });
  expect(edits.map(({ write }) => sandbox.read(`work/${write}`))).toEqual(["New", "New", "Old"]);
  expect(statSync(film).size).toBe((101 << 20) + (cloned ? 0 : 1));

  rmSync(film);
  await nudge.call("set_folder_undo", { path: sandbox.work, enabled: false, exclude: [] });
  const { id } = await nudge.giveCard("Without undo", script({ write: "free.txt", content: "New" }, DONE));
  await nudge.waitForJob(id, "succeeded");
  expect((await nudge.call("get_job_changes", { jobId: id })).available).toBe(false);
  await nudge.refusal("undo_job", { jobId: id });
  expect(existsSync(join(sandbox.work, "free.txt"))).toBe(true);
});

import { randomBytes } from "node:crypto";
import type { DiffLine, Version } from "../../../ui/src/api/types.ts";
import { changed, expect, lines, put, test, work } from "../../support/folder.ts";
import { needsYou } from "../../support/jobs.ts";
import { excelFile, pdfFile, wordFile } from "./documents.ts";

const added = ({ before }: DiffLine) => before === null;
const removed = ({ after }: DiffLine) => after === null;

test("a job's changes are listed without litter, and Accept moves its card to Done", async ({ nudge, sandbox }) => {
  put(sandbox, { "notes.txt": lines(), "old.txt": "Moved", "gone.txt": "Gone", "run.sh": "true", "same.txt": "Same" });
  const jobId = await work(
    nudge,
    { write: "notes.txt", content: lines({ 10: "Ten" }) },
    { write: "letters/new.txt", content: "New" },
    { shell: "mv old.txt renamed.txt; rm gone.txt; chmod +x run.sh; mkdir empty; touch same.txt" },
    { shell: "touch .DS_Store Thumbs.db '~$report.docx' '.~lock.costs.ods#' .notes.txt.swp" },
  );
  expect(await changed(nudge, jobId)).toEqual([
    "added empty",
    "removed gone.txt",
    "added letters/new.txt",
    "changed notes.txt",
    "renamed renamed.txt",
    "permissions run.sh",
  ]);
  const first = await nudge.call("get_job_changes", { jobId, limit: 4 });
  expect(first).toMatchObject({ available: true, inPlace: false, isRepository: false, applied: 6, held: 0 });
  const { files } = await nudge.call("get_job_changes", { jobId, cursor: first.nextCursor });
  expect(files).toMatchObject([{ renamedFrom: "old.txt", bytesAfter: 5, possiblyYours: false }, { path: "run.sh" }]);

  put(sandbox, { "notes.txt": "Rewritten since" });
  const [hunk] = (await nudge.call("get_file_diff", { jobId, path: "notes.txt" })).hunks;
  expect(hunk.filter((line) => added(line) || removed(line))).toEqual([
    { before: 10, after: null, text: "Line 10" },
    { before: null, after: 10, text: "Ten" },
  ]);
  for (const path of ["same.txt", "../home/.profile"]) {
    expect((await nudge.refusal("get_file_version", { jobId, path, version: "before" })).status, path).toBe(404);
  }

  const { job } = await nudge.call("accept_job", { jobId });
  expect([await nudge.listOf(job.cardId ?? ""), await needsYou(nudge)]).toEqual(["Done", []]);
  expect((await nudge.call("undo_job", { jobId, paths: ["gone.txt"] })).applied).toBe(true);
});

test("Word, Excel and PDF files differ by their text, and any version downloads whole", async ({ nudge, sandbox }) => {
  const documents = { "letter.docx": wordFile, "costs.xlsx": excelFile, "report.pdf": pdfFile };
  for (const [name, make] of Object.entries(documents)) {
    put(sandbox, { [name]: make("Rent is due"), [`broken-${name}`]: make("Cut short").subarray(0, 150) });
    sandbox.write(`home/new/${name}`, make("Rent is paid"));
    sandbox.write(`home/new/broken-${name}`, make("Cut short").subarray(0, 200));
  }
  const picture = { before: randomBytes(1000), after: randomBytes(9 << 20) };
  put(sandbox, { "photo.png": picture.before, "long.txt": "" });
  sandbox.write("home/new/photo.png", picture.after);
  sandbox.write("home/new/long.txt", lines().repeat(200));
  const jobId = await work(nudge, { shell: "cp ~/new/* ." });
  const diff = (path: string) => nudge.call("get_file_diff", { jobId, path });

  for (const name of Object.keys(documents)) {
    const shown = (await diff(name)).hunks.flat();
    expect(shown.filter(removed), name).toMatchObject([{ text: expect.stringContaining("Rent is due") }]);
    expect(shown.filter(added), name).toMatchObject([{ text: expect.stringContaining("Rent is paid") }]);
    expect((await diff(`broken-${name}`)).isText, name).toBe(false);
  }
  expect(await diff("photo.png")).toMatchObject({ isText: false, hunks: [] });
  expect(await diff("long.txt")).toMatchObject({ isText: true, truncated: true });

  const download = async (version: Version, offset = 0): Promise<Buffer> => {
    const { data, truncated } = await nudge.call("get_file_version", { jobId, path: "photo.png", version, offset });
    const part = Buffer.from(data, "base64");
    return truncated ? Buffer.concat([part, await download(version, offset + part.length)]) : part;
  };
  for (const version of ["before", "after"] as const) {
    expect((await download(version)).equals(picture[version]), version).toBe(true);
  }
});

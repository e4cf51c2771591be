import type { Job } from "../../../ui/src/api/types.ts";
import type { Client } from "../../support/client.ts";
import { provide } from "../../support/confinement.ts";
import { expect, script, test } from "../../support/fixtures.ts";
import { prompts } from "../../support/jobs.ts";
import type { Step } from "../../support/mock.ts";

const MANIFEST = '"$NUDGE_RUNNER_ARTIFACT_MANIFEST"';
const BESIDE_MANIFEST = '"$(dirname "$NUDGE_RUNNER_ARTIFACT_MANIFEST")"';
const MEBIBYTE = 1 << 20;
const DONE = { say: "Done." };

function manifest(...files: (string | object)[]): Step {
  const entries = files.map((file) => (typeof file === "string" ? { path: file, contentType: "text/plain" } : file));
  return { shell: `printf %s '${JSON.stringify(entries)}' > ${MANIFEST}` };
}

async function download(client: Client, artifactId: string, preview?: boolean) {
  const { data, truncated } = await client.call("get_artifact", { artifactId, preview });
  return { bytes: Buffer.from(data, "base64"), truncated };
}

const names = ({ artifacts }: Job) => artifacts.map(({ name }) => name);

test.beforeEach(({ sandbox }) => provide(sandbox, "ln", "mkfifo", "dirname"));

test("listed files are kept byte for byte, up to the limit", async ({ nudge, mock }) => {
  const steps = script(
    { shell: `mkdir out; printf '\\377\\000<b>' > out/page.html; touch empty unlisted` },
    { shell: `head -c ${10 * MEBIBYTE} /dev/zero > ${BESIDE_MANIFEST}/large` },
    manifest({ path: "out/page.html", contentType: "text/html; charset=x" }, "empty", {
      path: "LARGE",
      name: "Große Datei.bin",
      contentType: "application/x-custom",
    }),
    {
      shell: `json=$(cat ${MANIFEST}); printf %s "\${json%LARGE*}"${BESIDE_MANIFEST}"/large\${json#*LARGE}" > ${MANIFEST}`,
    },
    { shell: `echo ${MANIFEST}` },
    { say: "$LAST" },
  );
  const { artifacts, answer } = await nudge.waitForJob((await nudge.giveCard("Report", steps)).id, "succeeded");
  expect(prompts(mock)[0]).toContain(answer?.trim());
  expect(artifacts).toMatchObject([
    { name: "page.html", contentType: "text/html; charset=x", size: 5 },
    { name: "empty", size: 0 },
    { name: "Große Datei.bin", contentType: "application/x-custom", size: 10 * MEBIBYTE },
  ]);
  const [page, , large] = artifacts;
  expect(await download(nudge, page.id, true)).toEqual({ bytes: Buffer.from("\xff\0<b>", "latin1"), truncated: false });
  const [whole, preview] = [await download(nudge, large.id), await download(nudge, large.id, true)];
  expect([whole.bytes.length, preview.bytes.length, preview.truncated]).toEqual([10 * MEBIBYTE, 256 << 10, true]);
});

test("confirmed files outlive failure, Stop and retries, and count towards twenty", async ({ nudge, mock }) => {
  const first = [{ shell: "echo one > one" }, manifest("one")];
  const { id: jobId } = await nudge.giveCard("Report", script(...first, { fail: "The model is overloaded" }));
  const goOn = (...steps: Step[]) => nudge.call("steer_job", { jobId, text: script(...steps) });
  expect(names(await nudge.waitForJob(jobId, "failed"))).toEqual(["one"]);
  await goOn({ wait: "never" });
  await mock.reached("never");
  await nudge.call("cancel_job", { jobId });
  await nudge.waitForJob(jobId, "cancelled");
  await goOn(...first, DONE);
  expect(names(await nudge.waitForJob(jobId, "succeeded"))).toEqual(["one"]);

  const more = Array.from({ length: 20 }, (_, index) => `more-${index}`);
  await goOn({ shell: `touch ${more.join(" ")}` }, manifest(...more), DONE);
  const job = await nudge.waitForJob(jobId, "failed");
  expect([job.error, job.artifacts.length]).toEqual([expect.stringContaining("20"), 20]);
  expect(String((await download(nudge, job.artifacts[0].id)).bytes)).toBe("one\n");
});

test("a manifest that breaks a limit, or leaves the job's folders, fails the job and stores nothing", async ({
  nudge,
  sandbox,
}) => {
  const outside = sandbox.write("home/notes.txt", "Not an output");
  const listed = sandbox.write("home/list.json", '[{"path": "plain", "contentType": "text/plain"}]');
  const cases: Record<string, [reason: RegExp, ...steps: Step[]]> = {
    "an absolute path": [/notes\.txt/, manifest(outside)],
    "a path upwards": [/notes\.txt/, manifest(`${"../".repeat(12)}${outside}`)],
    "a link": [/link-1/, { shell: `ln -s ${outside} link-1` }, manifest("link-1")],
    "a linked folder": [/notes\.txt/, { shell: `ln -s ${sandbox.home} link-2` }, manifest("link-2/notes.txt")],
    "a hard link": [/link-3/, { shell: "touch twin; ln twin link-3" }, manifest("link-3")],
    "a linked manifest": [/manifest|list/, { shell: `touch plain; ln -sf ${listed} ${MANIFEST}` }],
    "a pipe": [/pipe/, { shell: "mkfifo pipe" }, manifest("pipe")],
    "a missing file": [/absent/, manifest("absent")],
    "a large file": [/10 Mi?B/, { shell: `head -c ${10 * MEBIBYTE + 1} /dev/zero > big` }, manifest("big")],
    "a long name": [/255/, { shell: "touch a" }, manifest({ path: "a", contentType: "a/b", name: "n".repeat(256) })],
    "a large manifest": [/64 Ki?B/, { shell: `printf '[%65535s]' '' > ${MANIFEST}` }],
    "no JSON": [/manifest|list/, { shell: `echo report.md > ${MANIFEST}` }],
  };
  for (const [title, [reason, ...steps]] of Object.entries(cases)) {
    const { id } = await nudge.giveCard(title, script(...steps, DONE));
    const job = await nudge.waitForJob(id, ({ finishedAt }) => finishedAt);
    expect.soft(job, title).toMatchObject({ state: "failed", error: expect.stringMatching(reason), artifacts: [] });
  }
});

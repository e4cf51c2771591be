import { script, test } from "../../support/fixtures.ts";
import type { Step } from "../../support/mock.ts";
import type { Nudge } from "../../support/nudge.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { waitFor } from "../../support/wait.ts";

/** Leaves two processes behind: an orphan that ignores SIGTERM, and one in a session of its own with no variables. */
function strays(sandbox: Sandbox): string {
  const file = sandbox.write("work/stray", "");
  const spawn = `child_process.spawn("${sandbox.bin}/tail", ["-f", "${file}"], { detached: true, stdio: "ignore", env: {} })`;
  return `(trap '' TERM HUP; tail -f ${file} >/dev/null 2>&1 &); node -e '${spawn}.unref()'`;
}

function untilStrays(sandbox: Sandbox, count: number): Promise<unknown> {
  const list = () => sandbox.processes().filter(({ command }) => /^\S*tail -f .*stray$/.test(command));
  return waitFor(`${count} stray processes`, list, (found) => found.length === count, 10_000);
}

const JOB_ENDINGS: Record<string, (nudge: Nudge, jobId: string) => Promise<unknown>> = {
  Stop: (nudge, jobId) => nudge.call("cancel_job", { jobId }),
  "a SIGKILL of Nudge": (nudge) => nudge.kill(),
};

for (const confinement of ["the best", "none"]) {
  test.describe(`with confinement: ${confinement}`, () => {
    test.use({ mockAgent: { settings: { trusted: true } } });
    test.beforeEach(({ sandbox }) => {
      if (confinement === "none") sandbox.env.NUDGE_CONFINEMENT = "none";
    });

    const lastSteps: [string, Step][] = [
      ["its end", { say: "Done" }],
      ["a crash of the agent", { crash: "Gone" }],
    ];
    for (const [ending, step] of lastSteps) {
      test(`nothing that a job started outlives ${ending}`, async ({ nudge, mock, sandbox }) => {
        await nudge.giveCard("Spawn", script({ shell: strays(sandbox) }, { wait: "seen" }, step));
        await untilStrays(sandbox, 2);
        mock.open("seen");
        await untilStrays(sandbox, 0);
      });
    }

    for (const [ending, end] of Object.entries(JOB_ENDINGS)) {
      test(`nothing that a job started outlives ${ending}`, async ({ nudge, sandbox }) => {
        const { id } = await nudge.giveCard("Spawn", script({ shell: strays(sandbox) }, { hang: true }));
        await untilStrays(sandbox, 2);
        await end(nudge, id);
        await untilStrays(sandbox, 0);
      });
    }

    test("nothing that a chat started outlives it", async ({ nudge, sandbox }) => {
      await nudge.call("send_message", {
        chatId: await nudge.openChat(),
        text: script({ shell: strays(sandbox) }, { hang: true }),
      });
      await untilStrays(sandbox, 2);
      await nudge.stop();
      await untilStrays(sandbox, 0);
    });

    for (const ending of ["the turn", "a SIGKILL of Nudge"]) {
      test(`a command that Nudge runs for the agent ends with ${ending}`, async ({ nudge, mock, sandbox }) => {
        const terminal = `${strays(sandbox)}; echo up; tail -f /dev/null`;
        const text = script({ terminal, once: ["up", "leave"] }, { wait: "seen" });
        await nudge.call("send_message", { chatId: await nudge.openChat(), text });
        if (confinement === "none")
          await nudge.call("answer_approval", { approvalId: (await nudge.approval()).id, allow: true });
        await untilStrays(sandbox, 2);
        if (ending === "the turn") mock.open("seen");
        else await nudge.kill();
        await untilStrays(sandbox, 0);
      });
    }
  });
}

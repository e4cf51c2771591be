import { MessageCircleQuestionMark } from "lucide-preact";
import type { VNode } from "preact";
import type { Job } from "../api/types";
import { Button, type ButtonProps } from "../design/Button";
import { announce } from "../design/notices";
import { TextField } from "../design/TextField";
import { Markdown } from "../markdown/Markdown";
import { draftOf, sendDraft } from "../state/drafts";
import { answerJob, steerJob } from "../state/jobs";

/** What a waiting agent asks, and the box for the answer. */
export function JobQuestion({ job }: { job: Job }): VNode | null {
  if (job.state !== "waiting" || !job.question) return null;
  return (
    <section class="job-question stack" aria-label="Question">
      <h3 class="row">
        <MessageCircleQuestionMark /> {job.agentName ?? "The agent"} asks
      </h3>
      <Markdown text={job.question} />
      <MessageBox job={job} label="Your answer" action="Answer" look="primary" send={answerJob} />
    </section>
  );
}

/** While there is a question, its answer box is the way to talk to the agent. */
export function Steering({ job }: { job: Job }): VNode | null {
  if (job.state === "waiting") return null;
  const words =
    job.state === "succeeded"
      ? { label: "What to change", action: "Ask for changes" }
      : { label: "Tell the agent more", action: "Send" };
  return <MessageBox job={job} {...words} look="tinted" send={steerJob} />;
}

interface MessageBoxProps extends Pick<ButtonProps, "look"> {
  job: Job;
  label: string;
  action: string;
  send: (jobId: string, text: string) => Promise<void>;
}

function MessageBox({ job, label, action, look, send }: MessageBoxProps): VNode {
  // One draft for both boxes, so that what is being typed stays when a question arrives.
  const draft = draftOf(`job.${job.id}`);
  const submit = (): Promise<void> =>
    sendDraft(draft, (text) => send(job.id, text).then(() => announce("Sent to the agent.")));
  return (
    <div class="composer line-composer">
      <TextField
        look="bare"
        label={label}
        placeholder={label}
        value={draft.value}
        onInput={(text) => (draft.value = text)}
        onSubmit={submit}
      />
      <Button look={look} disabled={!draft.value.trim()} onPress={submit}>
        {action}
      </Button>
    </div>
  );
}

import type { VNode } from "preact";
import { call } from "../../api/client";
import type { Job } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import type { Closable } from "../../design/showDialog";
import { jobPath, jobs } from "../../state/jobs";
import { JobView } from "../JobView";
import { takeBack } from "./intakes";

/** A request that has no card to be shown on. */
export default function IntakeDialog({ job: opened, onClose }: { job: Job } & Closable): VNode {
  // After a reconnect, a job that ended meanwhile is no longer among the known ones.
  const read = useLoad(() => call("get_job", { jobId: opened.id }), []).value?.job;
  const job = jobs.value.find(({ id }) => id === opened.id) ?? read ?? opened;
  const footer = job.cardId ? (
    <a class="button" data-look="primary" href={jobPath(job)} onClick={onClose}>
      Open the card
    </a>
  ) : (
    <Button onPress={() => takeBack(job).then(onClose)}>Edit my request</Button>
  );
  return (
    <Dialog wide label="Your request for a card" footer={footer} onClose={onClose}>
      <JobView job={job} current={job.state !== "succeeded"} label="Writing the card" />
    </Dialog>
  );
}

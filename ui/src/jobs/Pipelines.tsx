import { Circle, CircleCheck, CircleQuestionMark, CircleSlash, CircleX } from "lucide-preact";
import type { VNode } from "preact";
import type { Pipeline } from "../api/types";
import { OutsideLink } from "../design/OutsideLink";
import { Spinner } from "../design/Spinner";
import type { BadgeProps } from "../design/Status";

const CONCLUSIONS: Record<string, BadgeProps> = {
  success: { tone: "good", text: "Passed", icon: CircleCheck },
  cancelled: { tone: "neutral", text: "Cancelled", icon: CircleSlash },
  skipped: { tone: "neutral", text: "Skipped", icon: CircleSlash },
  neutral: { tone: "neutral", text: "Finished", icon: CircleCheck },
  timed_out: { tone: "bad", text: "Timed out", icon: CircleX },
  action_required: { tone: "warn", text: "Needs approval", icon: CircleQuestionMark },
};

export function Pipelines({ pipelines }: { pipelines: Pipeline[] }): VNode | null {
  if (pipelines.length === 0) return null;
  return (
    <section class="stack" aria-label="Runs on GitHub">
      <h3>Runs on GitHub</h3>
      {pipelines.map((pipeline) => (
        <PipelineRail key={pipeline.id} pipeline={pipeline} />
      ))}
    </section>
  );
}

function PipelineRail({ pipeline }: { pipeline: Pipeline }): VNode {
  const { workflow, branch, inputNames, url } = pipeline;
  const { steps, at } = railOf(pipeline);
  return (
    <div class="pipeline stack">
      <div class="row">
        <p class="grow">
          {workflow}{" "}
          <span class="soft">
            on {branch}
            {inputNames.length > 0 && ` · with ${inputNames.join(", ")}`}
          </span>
        </p>
        {url?.startsWith("https://") && (
          <OutsideLink small look="quiet" href={url}>
            Open run
          </OutsideLink>
        )}
      </div>
      <ol class="pipeline-rail row" aria-label={`Progress of ${workflow}`}>
        {steps.map(({ tone, text, icon: Icon }, index) => (
          <li key={text} class="row" data-tone={tone} aria-current={index === at ? "step" : undefined}>
            {Icon ? <Icon /> : <Spinner />} {text}
          </li>
        ))}
      </ol>
    </div>
  );
}

function railOf({ state, conclusion }: Pipeline): { steps: BadgeProps[]; at: number } {
  if (state === "refused") return { steps: [{ tone: "bad", text: "GitHub did not start it", icon: CircleX }], at: 0 };
  if (state === "unknown") {
    return { steps: [{ tone: "warn", text: "Result unknown. Look on GitHub.", icon: CircleQuestionMark }], at: 0 };
  }
  const at = { starting: 0, queued: 0, running: 1, completed: 2 }[state];
  const steps = [state === "starting" ? "Starting" : "Queued", "Running", "Result"].map((text, index): BadgeProps => {
    if (index < at) return { tone: "good", text, icon: CircleCheck };
    if (index > at) return { tone: "neutral", text, icon: Circle };
    if (state !== "completed") return { tone: "accent", text };
    return CONCLUSIONS[conclusion ?? ""] ?? { tone: "bad", text: "Failed", icon: CircleX };
  });
  return { steps, at };
}

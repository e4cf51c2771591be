import { Brain, Circle, CircleCheck, CircleDot, CircleX, type LucideIcon, Paperclip } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { ApprovalView } from "../agents/Approvals";
import type { Billing, Entry, PlanStep, ProblemKind, Progress } from "../api/types";
import { Disclosure } from "../design/Disclosure";
import { formatCount, formatDuration, formatMoment } from "../design/format";
import { Callout } from "../design/Status";
import { Markdown } from "../markdown/Markdown";
import type { Feed } from "./feed";
import { ResultCard } from "./ResultCard";
import { ToolView } from "./ToolView";

const STEPS: Record<Progress, { icon: LucideIcon; name: string }> = {
  pending: { icon: Circle, name: "To do" },
  running: { icon: CircleDot, name: "In progress" },
  done: { icon: CircleCheck, name: "Done" },
  failed: { icon: CircleX, name: "Failed" },
};

const BILLING: Record<Billing, string> = { signIn: "on your sign-in", apiKey: "billed by use (API key)" };

interface EntryViewProps {
  entry: Entry;
  feed: Feed;
  remedy?: (problem: ProblemKind) => ComponentChildren;
}

export function EntryView({ entry, feed, remedy }: EntryViewProps): VNode {
  switch (entry.kind) {
    case "user":
      return (
        <p class="said plain-text" dir="auto">
          <span class="unseen">You: </span>
          {entry.text}
          {entry.attachments.map((name, index) => (
            <span key={index} class="row soft">
              <Paperclip role="img" aria-label="Attached" /> {name}
            </span>
          ))}
        </p>
      );
    case "agent":
      return <Markdown text={entry.text} />;
    case "thought":
      return (
        <Disclosure
          summary={
            <>
              <Brain /> Thinking
            </>
          }
        >
          <div class="thought">
            <Markdown text={entry.text} />
          </div>
        </Disclosure>
      );
    case "tool":
      return <ToolView tool={entry} loadWhole={() => feed.loadWhole(entry.index)} />;
    case "approval":
      return <ApprovalView approval={entry} />;
    case "plan":
      return <Plan steps={entry.steps} />;
    case "created": {
      const chatId = entry.proposed && "chatId" in feed.source ? feed.source.chatId : undefined;
      return <ResultCard entity={entry.entity} proposedIn={chatId} />;
    }
    case "notice":
      return (
        <Callout tone={entry.problem ? "warn" : "neutral"} text={entry.text}>
          {entry.problem && remedy?.(entry.problem)}
        </Callout>
      );
    case "turnEnd": {
      const tokens = entry.usage && formatCount(entry.usage.inputTokens + entry.usage.outputTokens, "token");
      const facts = [formatMoment(entry.at), formatDuration(entry.milliseconds), tokens, BILLING[entry.billing]];
      const { inputTokens, outputTokens } = entry.usage ?? {};
      const split = entry.usage && `${inputTokens?.toLocaleString()} read, ${outputTokens?.toLocaleString()} written`;
      return (
        <p class="soft" title={split ?? undefined}>
          {facts.filter(Boolean).join(" · ")}
        </p>
      );
    }
  }
}

function Plan({ steps }: { steps: PlanStep[] }): VNode {
  return (
    <ol class="plan" aria-label="Plan">
      {steps.map(({ text, status }, index) => {
        const { icon: Icon, name } = STEPS[status];
        return (
          <li key={index} class="row" data-status={status}>
            <Icon role="img" aria-label={name} /> {text}
          </li>
        );
      })}
    </ol>
  );
}

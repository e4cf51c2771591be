import "./Status.css";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { Button } from "./Button";
import type { Tone } from "./notices";
import { Spinner } from "./Spinner";

const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function ToneIcon({ tone }: { tone: Tone }): VNode {
  const Icon = TONE_ICONS[tone];
  return <Icon class="tone-icon" />;
}

export interface BadgeProps {
  tone: Tone;
  text: string;
  /** A spinner by default. */
  icon?: LucideIcon;
}

export function Badge({ tone, text, icon: Icon }: BadgeProps): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {Icon ? <Icon /> : <Spinner />}
      <span class="one-line">{text}</span>
    </span>
  );
}

/** Something the user should know, with the buttons that deal with it. */
export function Callout({ tone, text, children }: { tone: Tone; text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="callout" data-tone={tone}>
      <ToneIcon tone={tone} />
      <div class="grow stack">
        <p class="plain-text">{text}</p>
        {children && <div class="row wrap">{children}</div>}
      </div>
    </div>
  );
}

export function LoadFailure({ error, reload }: { error?: string; reload: () => unknown }): VNode | null {
  if (!error) return null;
  return (
    <Callout tone="bad" text={error}>
      <Button small onPress={reload}>
        Load again
      </Button>
    </Callout>
  );
}

export function Working({ text }: { text: string }): VNode {
  return (
    <p class="row soft">
      <Spinner /> {text}
    </p>
  );
}

import "./EmptyState.css";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  text: string;
  /** Laid out as one strip, to sit above other content. */
  strip?: boolean;
  /** The next step. */
  children?: ComponentChildren;
}

export function EmptyState({ icon: Icon, title, text, strip, children }: EmptyStateProps): VNode {
  return (
    <div class="empty-state" data-strip={strip || undefined}>
      <span class="empty-state-icon">
        <Icon />
      </span>
      <div class="empty-state-words">
        <h2>{title}</h2>
        <p>{text}</p>
      </div>
      {children}
    </div>
  );
}

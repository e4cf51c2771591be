import type { ComponentChildren, VNode } from "preact";

interface TopicProps {
  title: string;
  text: string;
  children: ComponentChildren;
}

export function Topic({ title, text, children }: TopicProps): VNode {
  return (
    <section class="settings-topic" aria-label={title}>
      <div>
        <h2>{title}</h2>
        <p class="soft">{text}</p>
      </div>
      {children}
    </section>
  );
}

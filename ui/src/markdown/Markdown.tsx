import "./Markdown.css";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CopyCode } from "./CopyCode";

type Renderer = typeof import("./render");

/** Parsing more than this would freeze the page, so it is shown as it was written. */
export const LONGEST_PARSED = 200_000;

const renderer = signal<Renderer | null>(null);

/** The parser outweighs the rest of the page, so it loads on first use. Until then text is shown plain. */
function loadRenderer(): void {
  import("./render").then(
    (loaded) => {
      renderer.value = loaded;
    },
    (error) => console.warn("Formatting could not be loaded.", error),
  );
}

interface MarkdownProps {
  text: string;
  /** Lets the boxes of a checklist be ticked, and gets the text as it then reads. */
  onTick?: (text: string) => void;
}

export function Markdown({ text, onTick }: MarkdownProps): VNode {
  const loaded = renderer.value;
  useEffect(loadRenderer, []);
  const blocks = useMemo(() => parse(loaded, text), [loaded, text]);
  if (!loaded || !blocks) return <div class="markdown plain-text">{text}</div>;

  function tick(all: HTMLElement, box: HTMLInputElement): void {
    if (loaded) onTick?.(loaded.withTick(text, [...all.querySelectorAll("input")].indexOf(box), box.checked));
  }

  const sanitize = onTick ? (html: string) => loaded.withTickBoxes(loaded.sanitize(html)) : loaded.sanitize;
  return (
    <div class="markdown" onInput={(event) => tick(event.currentTarget, event.target as HTMLInputElement)}>
      {blocks.map((html, index) => (
        <Block key={index} html={html} sanitize={sanitize} />
      ))}
    </div>
  );
}

function parse(loaded: Renderer | null, text: string): string[] | undefined {
  try {
    return text.length <= LONGEST_PARSED ? loaded?.toBlocks(text) : undefined;
  } catch (error) {
    console.warn("This text is nested too deeply to format.", error);
    return undefined;
  }
}

function Block({ html, sanitize }: { html: string; sanitize: Renderer["sanitize"] }): VNode {
  const block = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const boxes = (): HTMLElement[] => [...(block.current?.querySelectorAll("input") ?? [])];
    const focused = boxes().indexOf(document.activeElement as HTMLElement);
    block.current?.replaceChildren(sanitize(html));
    boxes()[focused]?.focus();
  }, [html]);
  if (!html.startsWith("<pre>")) return <div key="text" ref={block} />;
  return (
    <div key="code" class="code-block">
      <div ref={block} />
      <CopyCode code={() => block.current?.textContent ?? ""} />
    </div>
  );
}

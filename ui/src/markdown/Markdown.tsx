import "./Markdown.css";
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";

type Renderer = typeof import("./render");

/** Parsing more than this would freeze the page, so it is shown as it was written. */
const LONGEST_PARSED = 200_000;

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

export function Markdown({ text }: { text: string }): VNode {
  const loaded = renderer.value;
  useEffect(loadRenderer, []);
  const blocks = useMemo(() => parse(loaded, text), [loaded, text]);
  if (!loaded || !blocks) return <div class="markdown plain-text">{text}</div>;
  return (
    <div class="markdown">
      {blocks.map((html, index) => (
        <Block key={index} html={html} sanitize={loaded.sanitize} />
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
  useLayoutEffect(() => block.current?.replaceChildren(sanitize(html)), [html]);
  return <div ref={block} />;
}

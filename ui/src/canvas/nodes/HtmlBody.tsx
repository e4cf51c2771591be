import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../../api/client";
import type { CanvasNode } from "../../api/types";
import { useLoad } from "../../api/useLoad";
import { Button } from "../../design/Button";
import { Callout, LoadFailure } from "../../design/Status";
import { nameOf } from "./kinds";

const LONGEST_ADDRESS = 2000;

export function HtmlBody({ node: { id, contentRevision } }: { node: CanvasNode }): VNode | null {
  const { value, ...loading } = useLoad(() => call("get_canvas_node", { nodeId: id }), [id, contentRevision]);
  const [restarts, setRestarts] = useState(0);
  if (!value || value.node.contentRevision < contentRevision) return <LoadFailure {...loading} />;
  const { node } = value;
  if (node.unsupported) return <Callout tone="warn" text={node.unsupported} />;
  return <Preview key={`${node.contentRevision}.${restarts}`} node={node} restart={() => setRestarts(restarts + 1)} />;
}

/** Runs the HTML inside public/frame.html. Every message from there may be forged by that HTML. */
function Preview({ node, restart }: { node: CanvasNode; restart: () => void }): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [warning, setWarning] = useState<"shown" | "dismissed">();
  const [link, setLink] = useState<URL>();

  useLayoutEffect(() => {
    function onMessage({ source, data }: MessageEvent): void {
      if (!source || source !== frame.current?.contentWindow) return;
      if (data?.kind === "blocked") setWarning((earlier) => earlier ?? "shown");
      // An address on show is never replaced, or it could be swapped just before the press.
      if (data?.kind === "link") setLink((shown) => shown ?? webAddress(data.address));
    }
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  }, []);

  // An opaque origin has no name to address it by.
  const fill = (): void => frame.current?.contentWindow?.postMessage({ title: nameOf(node), html: node.content }, "*");

  return (
    <>
      <div role="status">
        {warning === "shown" && (
          <Callout tone="warn" text="Something was blocked. This page gets no network, so parts of it may not work.">
            <Button small onPress={restart}>
              Restart the page
            </Button>
            <Button small look="quiet" onPress={() => setWarning("dismissed")}>
              Dismiss
            </Button>
          </Callout>
        )}
        {link && <LinkOffer link={link} onDone={() => setLink(undefined)} />}
      </div>
      <iframe ref={frame} title={nameOf(node)} sandbox="allow-scripts" src="/frame.html" onLoad={fill} />
    </>
  );
}

function LinkOffer({ link, onDone }: { link: URL; onDone: () => void }): VNode {
  return (
    <Callout tone="accent" text={`This page links to ${link.host}. Press the address to open it in a new tab.`}>
      <a class="canvas-link grow" href={link.href} target="_blank" rel="noopener noreferrer" onClick={onDone}>
        {link.href}
      </a>
      <Button small look="quiet" onPress={onDone}>
        Cancel
      </Button>
    </Callout>
  );
}

function webAddress(text: unknown): URL | undefined {
  if (typeof text !== "string" || text.length > LONGEST_ADDRESS) return undefined;
  try {
    const url = new URL(text);
    // A user name can be made to look like the host.
    return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
  } catch {
    return undefined;
  }
}

import { ExternalLink } from "lucide-preact";
import type { VNode } from "preact";
import type { ButtonProps } from "./Button";

/** A button that opens a web page in the browser. */
export function OutsideLink(props: Pick<ButtonProps, "look" | "small" | "children"> & { href: string }): VNode {
  const { href, look = "plain", small, children } = props;
  return (
    <a href={href} target="_blank" rel="noreferrer" class="button" data-look={look} data-small={small || undefined}>
      {children} <ExternalLink />
    </a>
  );
}

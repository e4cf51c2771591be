import type { VNode } from "preact";
import icon from "../../../icons/icon.svg";

export function Logo({ size }: { size: number }): VNode {
  return <img src={icon} alt="" width={size} height={size} />;
}

import type { VNode } from "preact";

/** The white border that scanners need, in modules. */
const MARGIN = 4;
/** A whole number, so that every module is drawn equally wide. */
const MODULE_PIXELS = 4;

/** Black on white in dark mode too: not every camera reads an inverted code. */
export function QrCode({ rows, label }: { rows: string[]; label: string }): VNode {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return (
    <svg class="qr-code" role="img" aria-label={label} width={side * MODULE_PIXELS} viewBox={`0 0 ${side} ${side}`}>
      <rect width={side} height={side} fill="#fff" />
      <path d={runs.join("")} transform={`translate(${MARGIN} ${MARGIN})`} fill="#000" />
    </svg>
  );
}

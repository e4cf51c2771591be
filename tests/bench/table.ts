export interface Row {
  part: string;
  measure: string;
  unit: string;
  ours: number;
  peer?: [name: string, value: number];
  /** Less is better in every row: `times` less than the peer, or `under` a fixed figure. */
  target: { times: number } | { under: number };
}

export function table(rows: Row[]): string {
  const heads = ["Part", "Measure", "Nudge", "Peer", "Ratio", "Target", "Met"];
  return [heads, heads.map(() => "---"), ...rows.map(cells)].map((line) => `| ${line.join(" | ")} |`).join("\n");
}

function cells({ part, measure, unit, ours, peer, target }: Row): string[] {
  const figure = (value: number) => `${value.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
  // A difference of two medians can come out at or below zero, which gives no ratio.
  const ratio = peer && ours > 0 ? `${(peer[1] / ours).toFixed(1)}x` : "";
  const [wanted, met] =
    "times" in target
      ? [`${target.times}x`, peer && ours * target.times <= peer[1]]
      : [`under ${figure(target.under)}`, ours < target.under];
  return [part, measure, figure(ours), peer ? `${peer[0]}, ${figure(peer[1])}` : "", ratio, wanted, met ? "yes" : "no"];
}

export interface Row {
  part: string;
  measure: string;
  unit: string;
  ours: number;
  peer?: [name: string, value: number];
  /** Less is better in every row: `times` less than the peer, `within` so many times it, or `under` a fixed figure. */
  target: { times?: number; within?: number; under?: number };
}

export function table(rows: Row[]): string {
  const heads = ["Part", "Measure", "Nudge", "Peer", "Ratio", "Target", "Met"];
  return [heads, heads.map(() => "---"), ...rows.map(cells)].map((line) => `| ${line.join(" | ")} |`).join("\n");
}

function cells({ part, measure, unit, ours, peer, target }: Row): string[] {
  const figure = (value: number) => `${value.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
  // A difference of two medians can come out at or below zero, which gives no ratio.
  const ratio = peer && ours > 0 ? `${(target.within ? ours / peer[1] : peer[1] / ours).toFixed(1)}x` : "";
  const { times, within, under } = target;
  const wanted = [times && `${times}x`, within && `within ${within}x`, under && `under ${figure(under)}`];
  const met =
    (peer && times && ours * times <= peer[1]) ||
    (peer && within && ours <= peer[1] * within) ||
    (under && ours < under);
  const beside = peer ? `${peer[0]}, ${figure(peer[1])}` : "";
  return [part, measure, figure(ours), beside, ratio, wanted.filter(Boolean).join(", or "), met ? "yes" : "no"];
}

import type { DiffLine } from "../../api/types";

const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}]+|./gsu;

/** Pairs each removed line with the added one that took its place, and the other way round. */
export function counterparts(lines: DiffLine[]): Map<DiffLine, DiffLine> {
  const pairs = new Map<DiffLine, DiffLine>();
  let removed: DiffLine[] = [];
  for (const line of lines) {
    if (line.after === null) removed.push(line);
    else if (line.before !== null) removed = [];
    else {
      const old = removed.shift();
      if (old) pairs.set(old, line).set(line, old);
    }
  }
  return pairs;
}

/** Splits a line around the stretch that differs from another. In a document, a line is a whole paragraph. */
export function changedWords(text: string, other: string): { text: string; changed: boolean }[] {
  const words = text.match(WORD_OR_SIGN) ?? [];
  const others = other.match(WORD_OR_SIGN) ?? [];
  const most = Math.min(words.length, others.length);
  let head = 0;
  let tail = 0;
  while (head < most && words[head] === others[head]) head++;
  while (head + tail < most && words.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const end = words.length - tail;
  return [words.slice(0, head), words.slice(head, end), words.slice(end)]
    .map((part, index) => ({ text: part.join(""), changed: index === 1 && head + tail > 0 }))
    .filter((piece) => piece.text);
}

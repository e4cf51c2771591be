import { CodeXml, type LucideIcon, Palette, SquareKanban, StickyNote } from "lucide-preact";
import type { CanvasNode, NodeKind } from "../../api/types";
import type { Size } from "../view/geometry";

interface Kind {
  name: string;
  /** The button that adds one, and the heading of its dialog. */
  add: string;
  /** On that button, where there is little room. */
  short: string;
  icon: LucideIcon;
  size: Size;
}

export const KINDS: Record<NodeKind, Kind> = {
  note: { name: "Note", add: "Add a note", short: "Note", icon: StickyNote, size: { width: 280, height: 200 } },
  card: { name: "Card", add: "Add a card", short: "Card", icon: SquareKanban, size: { width: 280, height: 180 } },
  html: { name: "HTML page", add: "Add an HTML page", short: "HTML", icon: CodeXml, size: { width: 560, height: 400 } },
  canva: {
    name: "Canva design",
    add: "Add a Canva design",
    short: "Canva",
    icon: Palette,
    size: { width: 560, height: 360 },
  },
};

export function nameOf(node: CanvasNode): string {
  return node.title || KINDS[node.kind].name;
}

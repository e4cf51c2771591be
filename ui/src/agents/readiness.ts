import { Check, Minus, TriangleAlert } from "lucide-preact";
import type { Readiness } from "../api/types";
import type { BadgeProps } from "../design/Status";

export const READINESS: Record<Readiness, BadgeProps> = {
  unknown: { tone: "neutral", text: "Checking" },
  ready: { tone: "good", text: "Ready", icon: Check },
  notInstalled: { tone: "neutral", text: "Not installed", icon: Minus },
  signedOut: { tone: "warn", text: "Signed out", icon: TriangleAlert },
  broken: { tone: "bad", text: "Not working", icon: TriangleAlert },
};

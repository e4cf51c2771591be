import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { messageOf } from "../api/client";

const MOST_TOASTS = 3;

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

export interface Toast {
  id: string;
  tone: Tone;
  title?: string;
  text: string;
  action?: ComponentChildren;
}

export const toasts = signal<Toast[]>([]);
/** A lasting condition, shown above everything until it is cleared. */
export const banner = signal<{ title: string; text: string } | null>(null);
/** Something that waits for an answer. It stays with the toasts, on every screen. */
export const pinned = signal<ComponentChildren>(null);
/** Words for screen readers alone. */
export const announcement = signal("");

/** A toast replaces an earlier one with the same id. */
export function showToast(toast: Toast): void {
  toasts.value = [...toasts.value.filter(({ id }) => id !== toast.id), toast].slice(-MOST_TOASTS);
}

export function dismissToast(id: string): void {
  toasts.value = toasts.value.filter((toast) => toast.id !== id);
}

export function announce(text: string): void {
  announcement.value = text;
}

/** Runs something the user asked for, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const text = messageOf(error);
    showToast({ id: text, tone: "bad", text });
  }
}

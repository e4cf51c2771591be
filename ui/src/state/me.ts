import { signal } from "@preact/signals";
import { call } from "../api/client";
import { onChange } from "../api/follow";
import type { User } from "../api/types";

/** The person who uses this page. It is loaded before any screen shows. */
export const me = signal<User>({ id: "", email: null, displayName: "You", username: "me", team: null });

export async function loadMe(): Promise<void> {
  me.value = (await call("whoami", {})).user;
}

onChange("board", ({ board }) => {
  me.value = board.members.find(({ id }) => id === me.value.id) ?? me.value;
});

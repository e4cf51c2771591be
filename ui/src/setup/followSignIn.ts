import { call, messageOf } from "../api/client";
import type { SignIn, StartSignIn } from "../api/types";
import { attempt } from "../design/notices";

export const STARTING: SignIn = {
  revision: 0,
  state: "running",
  screen: "",
  links: [],
  takesInput: false,
  error: null,
};

/** Starts a sign-in and reports each change. The returned function cancels it, if it is still under way. */
export function followSignIn(input: StartSignIn, onChange: (signIn: SignIn) => void): () => void {
  const { agent } = input;
  const leaving = new AbortController();
  let latest = STARTING;

  async function follow(): Promise<void> {
    try {
      // Not aborted: the cancel below must come after the start.
      latest = await call("start_sign_in", input);
      while (latest.state === "running") {
        if (!leaving.signal.aborted) onChange(latest);
        latest = await call("get_sign_in", { agent, revision: latest.revision }, leaving.signal);
      }
    } catch (error) {
      if (leaving.signal.aborted) return attempt(() => call("cancel_sign_in", { agent }));
      latest = { ...latest, state: "failed", error: messageOf(error) };
    }
    if (!leaving.signal.aborted) onChange(latest);
  }

  void follow();
  return () => leaving.abort();
}

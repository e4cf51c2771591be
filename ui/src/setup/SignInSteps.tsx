import { ArrowDown, ArrowUp, CornerDownLeft } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../api/client";
import type { AgentStatus, SignIn } from "../api/types";
import { Button } from "../design/Button";
import { LineField } from "../design/LineField";
import { attempt } from "../design/notices";
import { OutsideLink } from "../design/OutsideLink";
import { Working } from "../design/Status";

const ARROWS: Record<string, string> = { ArrowUp: "\u001b[A", ArrowDown: "\u001b[B" };

/** A sign-in under way: the agent's links and words, and a way to answer it. */
export function SignInSteps({ agent, signIn }: { agent: AgentStatus; signIn: SignIn }): VNode {
  const links = signIn.links.filter((link) => /^https?:\/\//.test(link));
  const text = signIn.screen.trim();
  const screen = useRef<HTMLElement>(null);
  useLayoutEffect(() => screen.current?.scrollTo(0, screen.current.scrollHeight), [text]);
  return (
    <>
      {links.map((link, index) => (
        <div key={link} class="row">
          <OutsideLink href={link} look={index === 0 ? "primary" : "plain"}>
            Open sign-in page
          </OutsideLink>
          <span class="soft one-line">{link.split("/")[2]}</span>
        </div>
      ))}
      {text && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
        <section ref={screen} class="exact" aria-label={`What ${agent.name} says`} aria-live="polite" tabIndex={0}>
          {text}
        </section>
      )}
      {signIn.takesInput && <Answer agent={agent.id} />}
      <Working
        text={
          text || links.length > 0
            ? "This closes by itself once you are signed in."
            : `Waiting for ${agent.name}. If your browser opens, finish signing in there.`
        }
      />
    </>
  );
}

function Answer({ agent }: { agent: string }): VNode {
  const [text, setText] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const sent = useRef(Promise.resolve());
  useLayoutEffect(() => {
    // On a phone the keyboard would cover the agent's words.
    if (matchMedia("(pointer: fine)").matches) form.current?.querySelector("input")?.focus();
  }, []);

  // One after the other, or Enter could overtake the arrow before it.
  function type(keys: string | undefined, event?: Event): void {
    if (!keys) return;
    event?.preventDefault();
    sent.current = sent.current.then(() => attempt(() => call("type_in_sign_in", { agent, keys })));
  }

  function enter(event?: Event): void {
    type(`${text}\r`, event);
    setText("");
  }

  return (
    <form ref={form} class="stack" onSubmit={enter} onKeyDown={(event) => type(ARROWS[event.key], event)}>
      <LineField label="Your answer or code, if it asks for one" value={text} onInput={setText} />
      <div class="row">
        <Button icon={ArrowUp} onPress={() => type(ARROWS.ArrowUp)}>
          Up
        </Button>
        <Button icon={ArrowDown} onPress={() => type(ARROWS.ArrowDown)}>
          Down
        </Button>
        <span class="grow" />
        <Button look="tinted" icon={CornerDownLeft} onPress={enter}>
          Enter
        </Button>
      </div>
    </form>
  );
}

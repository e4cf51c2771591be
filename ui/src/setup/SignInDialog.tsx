import "./setup.css";
import { ChevronRight, RotateCcw } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Choice, SignIn } from "../api/types";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { showToast } from "../design/notices";
import { Callout } from "../design/Status";
import { followSignIn, STARTING } from "./followSignIn";
import type { AgentDialogProps } from "./props";
import { SignInSteps } from "./SignInSteps";

export default function SignInDialog({ agent, onClose }: AgentDialogProps): VNode {
  const methods = agent.signInMethods;
  // A new object for each try, so that the same method can start again.
  const [chosen, setChosen] = useState<{ method?: string } | null>(
    methods.length > 1 ? null : { method: methods[0]?.id },
  );
  const [signIn, setSignIn] = useState(STARTING);

  function start(method?: string): void {
    setSignIn(STARTING);
    setChosen({ method });
  }

  function onChange(changed: SignIn): void {
    setSignIn(changed);
    if (changed.state !== "succeeded") return;
    showToast({ id: `signedIn.${agent.id}`, tone: "good", text: `${agent.name} is signed in.` });
    onClose();
  }

  useEffect(() => (chosen ? followSignIn({ agent: agent.id, ...chosen }, onChange) : undefined), [chosen]);

  const others = methods.filter(({ id }) => id !== chosen?.method);
  return (
    <Dialog short label={`Sign in to ${agent.name}`} onClose={onClose}>
      {!chosen && <Methods title="How do you want to sign in?" methods={methods} onChoose={start} />}
      {chosen && signIn.state === "running" && <SignInSteps agent={agent} signIn={signIn} />}
      {signIn.state === "failed" && (
        <>
          <div role="alert">
            <Callout tone="bad" text={signIn.error ?? "The sign-in did not finish."}>
              <Button small icon={RotateCcw} onPress={() => start(chosen?.method)}>
                Try again
              </Button>
            </Callout>
          </div>
          {others.length > 0 && <Methods title="Or sign in another way" methods={others} onChoose={start} />}
        </>
      )}
    </Dialog>
  );
}

interface MethodsProps {
  title: string;
  methods: Choice[];
  onChoose: (id: string) => void;
}

function Methods({ title, methods, onChoose }: MethodsProps): VNode {
  return (
    <div class="stack">
      <p>{title}</p>
      {methods.map(({ id, name }) => (
        <button key={id} type="button" class="option row" onClick={() => onChoose(id)}>
          <strong class="grow">{name}</strong>
          <ChevronRight />
        </button>
      ))}
    </div>
  );
}

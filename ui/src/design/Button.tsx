import "./Button.css";
import type { LucideIcon } from "lucide-preact";
import type { AriaAttributes, ComponentChildren, Ref, VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "./notices";
import { Spinner } from "./Spinner";

export interface ButtonProps extends AriaAttributes {
  look?: "primary" | "plain" | "tinted" | "quiet";
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows no text. */
  label?: string;
  busy?: boolean;
  disabled?: boolean;
  /** While a returned promise is pending the button shows progress and ignores presses. A failure is shown. */
  onPress: () => unknown;
  buttonRef?: Ref<HTMLButtonElement>;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps): VNode {
  const { look = "plain", small, icon: Icon, label, busy, disabled, onPress, buttonRef, children, ...aria } = props;
  const [pending, setPending] = useState(false);
  const working = busy || pending;

  function press(): unknown {
    const result = onPress();
    if (!(result instanceof Promise)) return result;
    setPending(true);
    return result.finally(() => setPending(false));
  }

  // `aria-disabled` rather than `disabled`, which would drop the keyboard's focus.
  return (
    <button
      type="button"
      ref={buttonRef}
      class="button"
      data-look={look}
      data-small={small || undefined}
      data-square={!children || undefined}
      title={label}
      aria-label={label}
      aria-disabled={disabled || working || undefined}
      onClick={() => disabled || working || attempt(press)}
      {...aria}
    >
      {working ? <Spinner /> : Icon && <Icon />}
      {children}
    </button>
  );
}

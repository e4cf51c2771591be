import "./TextField.css";
import type { VNode } from "preact";

interface LineFieldProps {
  label: string;
  value: string;
  secret?: boolean;
  onInput: (value: string) => void;
}

/** One line under its label, for keys, codes and paths: the browser neither corrects nor remembers it. */
export function LineField({ label, value, secret, onInput }: LineFieldProps): VNode {
  return (
    <label class="line-field grow">
      <span class="soft">{label}</span>
      <span class="field" data-look="boxed">
        <input
          {...(secret ? { type: "password" as const } : { type: "text" as const })}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={value}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </span>
    </label>
  );
}

import "./TextField.css";
import type { TextareaHTMLAttributes, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { attempt } from "./notices";

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  look?: "boxed" | "bare" | "title";
  rows?: number;
  /** Takes the focus when it appears, and again whenever this number changes. */
  focus?: number | boolean;
  /** Enter makes a new line, and only Ctrl or Command with Enter submits. */
  paragraphs?: boolean;
  attributes?: TextareaHTMLAttributes;
  onInput: (value: string) => void;
  onSubmit: () => unknown;
  onEscape?: () => void;
  onBlur?: () => unknown;
}

/** A text field that grows with its text. */
export function TextField(props: TextFieldProps): VNode {
  const { label, value, placeholder, look = "boxed", rows = 1, focus, paragraphs, onEscape, onBlur } = props;
  const field = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    if (focus) field.current?.focus();
  }, [focus]);

  function onKeyDown(event: KeyboardEvent): void {
    // These keys belong to an input method. Safari ends composing before keydown, leaving only code 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter" && (paragraphs ? event.ctrlKey || event.metaKey : !event.shiftKey)) {
      event.preventDefault();
      void attempt(props.onSubmit);
    } else if (event.key === "Escape" && onEscape) {
      event.preventDefault();
      onEscape();
    }
  }

  return (
    <div class="field" data-look={look}>
      <div class="field-sizer" aria-hidden="true" data-text={`${value} `} />
      <textarea
        {...props.attributes}
        ref={field}
        aria-label={label}
        data-focus={focus ? "" : undefined}
        placeholder={placeholder}
        rows={rows}
        value={value}
        onInput={(event) => props.onInput(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        onBlur={onBlur && (() => attempt(onBlur))}
      />
    </div>
  );
}

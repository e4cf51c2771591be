import "../markdown/Markdown.css";
import type { ComponentChildren, VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Spinner } from "../design/Spinner";
import { TextField } from "../design/TextField";
import { stored } from "../state/stored";

export interface EditorProps {
  label: string;
  placeholder: string;
  /** Markdown. After the first drawing it may change only through `onInput`. */
  value: string;
  focus: boolean;
  onInput: (markdown: string) => void;
  onSubmit: () => unknown;
}

const prefersMarkdown = stored("prefersMarkdown", false);

/** Edits Markdown as formatted text, or as it is written if formatting would lose any of it. Children go below. */
export function Editor({ children, ...props }: EditorProps & { children: ComponentChildren }): VNode {
  const { value: rich, error } = useLoad(() => import("./RichEditor"), []);
  const [switches, setSwitches] = useState(0);
  const start = useMemo(() => rich?.toDocument(props.value), [rich, switches]);
  const formatted = rich && start && !prefersMarkdown.value;
  const focus = props.focus || switches > 0;

  function switchMode(): void {
    prefersMarkdown.value = Boolean(formatted);
    setSwitches(switches + 1);
  }

  return (
    <>
      {formatted ? (
        <rich.RichEditor {...props} focus={focus} start={start} />
      ) : rich || error ? (
        <TextField {...props} paragraphs rows={6} focus={focus} />
      ) : (
        <p class="row soft" role="status">
          <Spinner /> Opening the editor…
        </p>
      )}
      {rich && !start && !prefersMarkdown.value && (
        <p class="soft" role="status">
          Shown as Markdown, because the formatted editor cannot keep all of this text, such as tables, images or HTML.
        </p>
      )}
      <div class="row wrap">
        <div class="row grow">{children}</div>
        {rich && (
          <Button look="quiet" small onPress={switchMode}>
            {formatted ? "Edit as Markdown" : "Edit formatted"}
          </Button>
        )}
      </div>
    </>
  );
}

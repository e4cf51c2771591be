import "prosemirror-view/style/prosemirror.css";
import "./RichEditor.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Node, Slice } from "prosemirror-model";
import { type Command, EditorState, Selection } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import { Button } from "../design/Button";
import { attempt } from "../design/notices";
import { TextField } from "../design/TextField";
import { toDocument, toMarkdown } from "./convert";
import type { EditorProps } from "./Editor";
import { itemView } from "./itemView";
import { linkAt, setLink } from "./links";
import { schema } from "./schema";
import { Toolbar } from "./Toolbar";
import { typing } from "./typing";

export { toDocument };

export function RichEditor(props: EditorProps & { start: Node }): VNode {
  const latest = useRef(props);
  latest.current = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  /** Undefined unless a link's address is being asked for. */
  const [address, setAddress] = useState<string>();
  const askForLink = (): void => setAddress((view.current && linkAt(view.current.state).href) ?? "");
  const [state, setState] = useState(() =>
    EditorState.create({
      doc: props.start,
      selection: Selection.atEnd(props.start),
      plugins: typing({ submit: () => void attempt(latest.current.onSubmit), askForLink }),
    }),
  );

  useLayoutEffect(() => {
    const editor: EditorView = new EditorView(host.current, {
      state,
      nodeViews: { list_item: itemView },
      attributes: { class: "markdown", role: "textbox", "aria-multiline": "true", "aria-label": props.label },
      handlePaste: pasteText,
      dispatchTransaction(change) {
        editor.updateState(editor.state.apply(change));
        setState(editor.state);
        if (change.docChanged) latest.current.onInput(toMarkdown(editor.state.doc));
      },
    });
    view.current = editor;
    if (props.focus) editor.focus();
    return () => editor.destroy();
  }, []);

  function run(command: Command): void {
    if (view.current) command(view.current.state, view.current.dispatch);
    backToText();
  }

  function backToText(): void {
    setAddress(undefined);
    view.current?.focus();
  }

  const isEmpty = state.doc.eq(schema.node("doc", null, schema.node("paragraph")));
  return (
    <div class="editor">
      <Toolbar state={state} run={run} askForLink={askForLink} />
      {address !== undefined && (
        <div class="editor-link row">
          <TextField
            focus
            label="Link address"
            placeholder="Paste a link"
            value={address}
            onInput={setAddress}
            onSubmit={() => run(setLink(address))}
            onEscape={backToText}
          />
          <Button look="tinted" small onPress={() => run(setLink(address))}>
            Apply
          </Button>
          {linkAt(state).href && (
            <Button look="quiet" small onPress={() => run(setLink(""))}>
              Remove link
            </Button>
          )}
        </div>
      )}
      <div ref={host} class="editor-text" data-placeholder={isEmpty ? props.placeholder : undefined} />
    </div>
  );
}

/** Pasted Markdown is formatted, and an address pasted over words links them. */
function pasteText({ state, dispatch }: EditorView, { clipboardData }: ClipboardEvent): boolean {
  const text = clipboardData?.getData("text/plain");
  if (!text || state.selection.$from.parent.type.spec.code) return false;
  if (!state.selection.empty && /^https?:\/\/\S+$/.test(text)) return setLink(text)(state, dispatch);
  const pasted = clipboardData?.types.includes("text/html") ? undefined : toDocument(text);
  if (!pasted || (pasted.childCount === 1 && pasted.textContent === text.trim())) return false;
  const open = (edge: Node | null): number => (edge?.type === schema.nodes.paragraph ? 1 : 0);
  const slice = new Slice(pasted.content, open(pasted.firstChild), open(pasted.lastChild));
  dispatch(state.tr.replaceSelection(slice).scrollIntoView());
  return true;
}

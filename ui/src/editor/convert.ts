import { Marked } from "marked";
import { defaultMarkdownSerializer as common, MarkdownSerializer } from "prosemirror-markdown";
import { Fragment, type Node, DOMParser as SchemaParser } from "prosemirror-model";
import { LONGEST_PARSED } from "../markdown/Markdown";
import { escaped } from "../markdown/render";
import { schema } from "./schema";

const UNSUPPORTED = new Set(["table", "html", "image", "def"]);
const ADDRESS = /(https?:\/\/[^\s<]+)/;

// The parser that shows saved text, so that the editor and the card agree on what Markdown means.
const marked = new Marked({
  breaks: true,
  renderer: {
    code: ({ text, lang = "" }) => `<pre data-params="${escaped(lang)}">\n${escaped(text)}</pre>`,
    // A bare address stays bare. `false` asks for the usual link.
    link: ({ raw, text }) => raw === text && escaped(text),
  },
});

type WriteNode = MarkdownSerializer["nodes"][string];

/** Enter leaves an empty item behind, which Markdown would show as a stray marker. */
const writeList: WriteNode = (state, list, parent, index) => {
  const items = list.children.filter((item) => item.textContent.trim() || item.childCount > 1);
  if (items.length > 0) common.nodes[list.type.name]?.(state, list.copy(Fragment.from(items)), parent, index);
};

const serializer = new MarkdownSerializer(
  {
    ...common.nodes,
    bullet_list: writeList,
    ordered_list: writeList,
    list_item(state, item) {
      if (item.attrs.checked !== null) state.write(item.attrs.checked ? "[x] " : "[ ] ");
      state.renderContent(item);
    },
    hard_break: (state) => state.write("\n"),
    text(state, { text = "" }, parent, index) {
      const startsLine = parent.type === schema.nodes.paragraph && !parent.maybeChild(index - 1)?.isText;
      // Every second part is an address, which a backslash would break.
      const parts = text.split(ADDRESS).map((part, at) => (at % 2 ? part : state.esc(part, startsLine && at === 0)));
      const written = parts.join("");
      state.write(startsLine ? written.trimStart().replace(/^(\d+(?=\) )|(?==+$))/, "$1\\") : written);
    },
  },
  {
    ...common.marks,
    strike: { open: "~~", close: "~~", mixable: true, expelEnclosingWhitespace: true },
    link: {
      open: "[",
      close: (_state, { attrs: { href, title } }) =>
        `](${href.replace(/[()]/g, "\\$&").replaceAll(" ", "%20")}${title ? ` ${JSON.stringify(title)}` : ""})`,
      mixable: true,
    },
  },
  { escapeExtraCharacters: /&(?=#?\w+;)|<(?=[a-z/!?])/gi },
);

export function toMarkdown(document: Node): string {
  return serializer.serialize(document).trim();
}

/** Undefined if the editor would lose or change any of this text. */
export function toDocument(markdown: string): Node | undefined {
  try {
    if (markdown.length > LONGEST_PARSED || hasUnsupported(markdown)) return undefined;
    const document = parse(markdown);
    return meaningOf(toMarkdown(document)) === meaningOf(markdown) ? document : undefined;
  } catch (error) {
    console.warn("This text is nested too deeply to format.", error);
    return undefined;
  }
}

function hasUnsupported(markdown: string): boolean {
  const types = new Set<string>();
  marked.walkTokens(marked.lexer(markdown), ({ type }) => void types.add(type));
  return [...types].some((type) => UNSUPPORTED.has(type));
}

/** In a document of its own, where nothing runs or loads. */
function render(markdown: string): HTMLElement {
  return new DOMParser().parseFromString(marked.parse(markdown, { async: false }), "text/html").body;
}

function parse(markdown: string): Node {
  return SchemaParser.fromSchema(schema).parse(render(markdown));
}

function meaningOf(markdown: string): string {
  return render(markdown).innerHTML.replace(/\s+/g, " ");
}

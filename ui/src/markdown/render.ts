import DOMPurify from "dompurify";
import { Marked } from "marked";

const ALLOWED = {
  ALLOWED_TAGS: "a blockquote br code del em h3 h4 hr li ol p pre strong table tbody td th thead tr ul".split(" "),
  ALLOWED_ATTR: ["href", "title", "start", "align"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

const marked = new Marked({
  breaks: true,
  tokenizer: {
    // Raw HTML is never recognised, so it stays the text that was written.
    html: () => undefined,
    tag: () => undefined,
  },
  renderer: {
    // Loading an image would tell its server that the text was read, and could carry data out in its address.
    image: ({ href, text }) => `<a href="${escaped(href)}">Image: ${escaped(text || href)}</a>`,
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    heading({ tokens, depth }) {
      const tag = depth <= 2 ? "h3" : "h4";
      return `<${tag}>${this.parser.parseInline(tokens)}</${tag}>`;
    },
  },
});

DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName !== "A") return;
  if (/^(https?:\/\/|mailto:|\/boards\/)/i.test(node.getAttribute("href") ?? "")) {
    node.setAttribute("target", "_blank");
    node.setAttribute("rel", "noopener noreferrer");
  } else {
    // Agents often link to files by path, which a page cannot open.
    node.removeAttribute("href");
  }
});

/** One string of unchecked HTML for each block, so that streamed text redraws only its last block. */
export function toBlocks(markdown: string): string[] {
  return marked
    .lexer(markdown)
    .map((token) => marked.parser([token]))
    .filter(Boolean);
}

export function sanitize(html: string): DocumentFragment {
  return DOMPurify.sanitize(html, { ...ALLOWED, RETURN_DOM_FRAGMENT: true }) ?? new DocumentFragment();
}

// Markdown as elements. Nothing is ever parsed as HTML, and pictures are not fetched.
import type { Token, Tokens } from "marked";
import { type ComponentChildren, h, type JSX } from "preact";

const TAGS: Record<string, string> = {
  paragraph: "p",
  heading: "h3",
  strong: "strong",
  em: "em",
  del: "del",
  blockquote: "blockquote",
  codespan: "code",
  code: "pre",
};

function element(token: Token): ComponentChildren {
  const inner =
    "tokens" in token && token.tokens && token.type !== "image"
      ? token.tokens.map(element)
      : "text" in token
        ? token.text
        : "";
  if (token.type === "list")
    return h(
      token.ordered ? "ol" : "ul",
      {},
      token.items.map((item: Tokens.ListItem) => h("li", {}, item.tokens.map(element))),
    );
  if (token.type === "link" && /^(https?|mailto):/i.test(token.href))
    return (
      <a href={token.href} target="_blank" rel="noopener noreferrer">
        {inner}
      </a>
    );
  if (token.type === "table") return <pre>{token.raw}</pre>;
  if (token.type === "br") return <br />;
  return TAGS[token.type] ? h(TAGS[token.type] as string, {}, inner) : inner;
}

export function Markdown({ tokens }: { tokens: Token[] }): JSX.Element {
  return <div class="prose">{tokens.map(element)}</div>;
}

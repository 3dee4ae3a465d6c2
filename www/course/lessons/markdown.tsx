// Markdown as elements. Nothing is ever parsed as HTML, and pictures are not fetched.
import { Marked, type Token, type Tokens } from "marked";
import { type ComponentChildren, h, type JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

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

/** As in pandoc, no space may follow an opening $ or precede a closing one, and no digit follow that: "$5 or $10" is text. */
const TEX = /^(?:\$\$([^$]+)\$\$|\\\[([\s\S]+?)\\\]|\$(?!\s)([^$]*[^$\s\\])\$(?!\d)|\\\(([\s\S]+?)\\\))/;

const reader = new Marked({
  extensions: [
    {
      name: "tex",
      level: "inline",
      start: (text) => text.match(/\$|\\[([]/)?.index,
      tokenizer(text): Tokens.Generic | undefined {
        const [raw, ...parts] = text.match(TEX) ?? [];
        const form = parts.findIndex(Boolean);
        return raw ? { type: "tex", raw, text: parts[form], isDisplayed: form < 2 } : undefined;
      },
    },
  ],
});

function Tex({ text, isDisplayed }: { text: string; isDisplayed: boolean }): JSX.Element {
  const place = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // It is in the bundle, but its tables are built only when a formula needs them.
    void import("temml").then(({ default: temml }) => {
      if (place.current) temml.render(text, place.current, { displayMode: isDisplayed, maxSize: [20, 300] });
    });
  }, [text, isDisplayed]);
  return <span ref={place} />;
}

function element(token: Token): ComponentChildren {
  const inner =
    "tokens" in token && token.tokens && token.type !== "image"
      ? token.tokens.map(element)
      : "text" in token
        ? token.text
        : "";
  if (token.type === "tex") return <Tex text={token.text} isDisplayed={token.isDisplayed} />;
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

export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => <div class="prose">{reader.lexer(text).map(element)}</div>, [text]);
}

/** One line, without paragraphs. */
export function Inline({ text }: { text: string }): JSX.Element {
  return useMemo(() => <span>{reader.Lexer.lexInline(text, reader.defaults).map(element)}</span>, [text]);
}

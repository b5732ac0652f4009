// Colours the notation, and no more: what the text means is the server's to say.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import type { Palette } from "../../documents";

const keywords = new Set(
  "do on after init entry exit always var sequence raise send cancel log as if else parallel final deep history external internal".split(" "),
);
/** These are keywords only at the start of an item, and may otherwise be events. */
const openingKeyword = /^\s*-\s*(when|sense|number|tick)\s+[^\s>,/[#]/;
const numeral = /^\.?\d[\d.]*(e\d+)?(m?s)?(\.\.[\d.]*(m?s)?)?$/;

const colours = HighlightStyle.define([
  { tag: [tags.comment, tags.operator], color: "var(--muted)" },
  { tag: [tags.keyword, tags.number], color: "var(--series-7)" },
  { tag: tags.propertyName, color: "var(--series-2)" },
  { tag: tags.typeName, color: "var(--accent)", fontWeight: "600" },
]);

export function colouring({ senses }: Palette) {
  const notation = StreamLanguage.define<{ item: boolean; opening: string | undefined; target: boolean }>({
    startState: () => ({ item: false, opening: undefined, target: false }),
    token(stream, line) {
      if (stream.sol()) Object.assign(line, { item: /^\s*-/.test(stream.string), opening: openingKeyword.exec(stream.string)?.[1], target: false });
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(">>")) {
        line.target = true;
        return "operator";
      }
      if (!stream.match(/^"(?:[^"\\]|\\.)*"/) && !stream.match(/^[\p{L}\p{N}_.]+/u)) {
        stream.next();
        return "operator";
      }
      const word = stream.current();
      if (keywords.has(word)) return "keyword";
      if (!line.item || line.target) return "typeName";
      if (word === line.opening || (word === "in" && line.opening === "number")) return "keyword";
      if (senses.some(({ name }) => name === word)) return "propertyName";
      return numeral.test(word) ? "number" : null;
    },
    languageData: { commentTokens: { line: "#" } },
  });
  return [notation, syntaxHighlighting(colours)];
}

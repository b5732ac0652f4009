// Measures and wraps text without a browser. The picture draws each line at exactly the measured
// width, so the layout holds in whatever font the reader has.

export const fontSize = 12;
const titleSize = 13;
export const lineHeight = 14;

/** Helvetica's advance widths from space to tilde, in hundredths of the font size. */
const advances = [
  28, 28, 36, 56, 56, 89, 67, 19, 33, 33, 39, 58, 28, 33, 28, 28, 56, 56, 56, 56, 56, 56, 56, 56, 56, 56, 28, 28, 58,
  58, 58, 56, 102, 67, 67, 72, 72, 67, 61, 78, 72, 28, 50, 67, 56, 83, 72, 78, 67, 78, 72, 67, 61, 72, 67, 94, 67, 67,
  61, 28, 28, 28, 47, 56, 33, 56, 56, 50, 56, 56, 28, 56, 56, 22, 22, 50, 22, 83, 56, 56, 56, 56, 33, 50, 28, 56, 50,
  72, 50, 50, 50, 33, 26, 33, 58,
];
const firstWideCharacter = 0x2e80;

export function textWidth(text: string, size = fontSize): number {
  let total = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    total += advances[code - 32] ?? (code >= firstWideCharacter ? 100 : 60);
  }
  return Math.ceil((total * size) / 100);
}

/** Of a state's name, which is bold. */
export function titleWidth(name: string): number {
  return textWidth(name, titleSize * 1.06);
}

/** Where a line may break, the best places first: before a guard or the actions, between conditions or items, between words. */
const breaks = [/ (?=[[/])/, /(?<=&&|\|\||,) /, / (?![<>=!]=? |&&|\|\|)(?<![<>=] )/, / (?!&&|\|\|)/];

function pieces(text: string, width: number, [best, ...others] = breaks): string[] {
  return !best || textWidth(text) <= width ? [text] : text.split(best).flatMap((piece) => pieces(piece, width, others));
}

/** A comparison such as "health < 2" stays on one line if it fits on one, and "when" never stands alone. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const piece of pieces(text, width)) {
    const joined = `${lines.at(-1)} ${piece}`;
    if (lines.length > 0 && (textWidth(joined) <= width || /^(\d+\. )?when$/.test(lines.at(-1)!))) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines;
}

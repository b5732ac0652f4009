// Saves the drawn picture as an SVG file that needs no style sheet.
import { saveFile } from "../../page/save";
import type { Size } from "../geometry";

const shapeStyles = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"];
const textStyles = ["fill", "font-family", "font-size", "font-weight", "text-anchor", "text-decoration"];

/** Few editors of SVG read the form in which a browser reports a mixed colour. */
function plainColour(value: string): string {
  const channels = /^color\(srgb (\S+) (\S+) ([^\s)]+)/.exec(value)?.slice(1);
  return channels ? `rgb(${channels.map((channel) => Math.round(Number(channel) * 255)).join(", ")})` : value;
}

function styledCopy(original: Element): Element {
  const copy = document.createElementNS(original.namespaceURI, original.localName);
  for (const { name, value } of original.attributes) {
    if (name !== "class" && name !== "style") copy.setAttribute(name, value);
  }
  const style = getComputedStyle(original);
  if (original.localName === "g") {
    if (style.opacity !== "1") copy.setAttribute("opacity", style.opacity);
    if (style.transform !== "none") copy.setAttribute("transform", style.transform);
  } else if (original.localName !== "title") {
    for (const name of original.localName === "text" ? textStyles : shapeStyles) {
      copy.setAttribute(name, plainColour(style.getPropertyValue(name === "text-decoration" ? `${name}-line` : name)));
    }
  }
  copy.append(...[...original.childNodes].map((node) => (node instanceof Element ? styledCopy(node) : node.cloneNode())));
  return copy;
}

/** All of the picture at full size, wherever the camera is. */
export function downloadSvg(picture: SVGGElement, { width, height }: Size, background: string, name: string): void {
  for (const animation of picture.getAnimations({ subtree: true })) animation.finish();
  const create = (tag: string, attributes: Record<string, string | number>) => {
    const element = document.createElementNS(picture.namespaceURI, tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    return element;
  };
  const svg = create("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  svg.append(create("rect", { width, height, fill: plainColour(background) }), ...[...picture.children].map(styledCopy));
  saveFile(`${name}.svg`, new XMLSerializer().serializeToString(svg), "image/svg+xml");
}

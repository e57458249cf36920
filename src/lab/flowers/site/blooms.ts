/* Flower heads and leaves as SVG, each drawn about its own origin. Only constants go in, so nothing needs escaping. */

export function repeat(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join("");
}

export function placed(x: number, y: number, turn: number, scale: number, shape: string): string {
  return `<g transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${turn.toFixed(0)}) scale(${scale.toFixed(2)})">${shape}</g>`;
}

/** Petals all round, each reaching `length` from the centre. */
function ring(petal: string, count: number, length: number, fill: string, edge: string, turn = 0): string {
  const petals = repeat(
    count,
    (index) => `<path d="${petal}" transform="rotate(${Math.round((index * 360) / count)})"/>`,
  );
  return `<g fill="${fill}" stroke="${edge}" stroke-width="${(6 / length).toFixed(2)}">${placed(0, 0, turn, length / 10, petals)}</g>`;
}

const RUFFLED = "M0 0C-6-3-6-9-2.5-9Q-1-10.5.5-9.5C6-11 6-3 0 0";
const ROUND = "M0 0C-9-4-6-10 0-10S9-4 0 0";
const POINTED = "M0 0Q-3.4-6.5 0-10Q3.4-6.5 0 0";
const FRINGED = "M0 0-3-9l2 1 1-2.5 1 2.5 2-1z";

export const LEAF = "M0 0C-11-12-9-30 0-42 9-30 11-12 0 0";

const dot = (radius: number, fill: string): string => `<circle r="${radius}" fill="${fill}"/>`;

export function peony(index: number): string {
  const [outer, middle, inner] = index % 2 ? ["#fbd5dc", "#f8bccb", "#f3a0b7"] : ["#f5a9bd", "#ee8ca9", "#e46f94"];
  return (
    ring(RUFFLED, 7, 30, outer, "#d9718f") +
    ring(RUFFLED, 6, 22, middle, "#d9718f", 25) +
    ring(RUFFLED, 5, 14, inner, "#c9557a", 50) +
    ring(POINTED, 7, 5, "#f9d776", "#e3ae3c")
  );
}

export function tulip(index: number): string {
  const [light, dark] =
    [
      ["#f9b384", "#ee8d5c"],
      ["#f9df84", "#ecc04e"],
      ["#f29aa8", "#de6f86"],
    ][index % 3] ?? [];
  return `<path d="M0-25C16-12 14 16 0 16S-16-12 0-25" fill="${dark}"/><path d="M15-21C22 4 14 20 0 20-10 10-4-12 15-21" fill="${light}" stroke="${dark}"/><path d="M-15-21C-22 4-14 20 0 20 12 10 4-12-15-21" fill="${light}" stroke="${dark}"/>`;
}

export function sunflower(): string {
  return (
    ring(POINTED, 13, 32, "#eea520", "#cf8510", 14) +
    ring(POINTED, 13, 29, "#fbc93d", "#dd9c17") +
    dot(12, "#4d2e18") +
    dot(6.5, "#74471f")
  );
}

export function rose(index: number): string {
  const edge = "#690f27";
  return (
    ring(ROUND, 5, 25, index % 2 ? "#b92446" : "#a11a3b", edge) +
    ring(ROUND, 4, 18, "#c73253", edge, 30) +
    `<circle r="10" fill="#d4445f" stroke="${edge}" stroke-width=".7"/><path d="M0 0c3-3 5 3 0 4S-7-4-1-6 9 1 5 7" fill="none" stroke="${edge}" stroke-width="1.2" stroke-linecap="round"/>`
  );
}

export function cornflower(index: number): string {
  if (index % 3 === 1) return ring(POINTED, 12, 19, "#fffdf6", "#c9c2ae") + dot(5, "#f2c140");
  return (
    ring(FRINGED, 8, 22, "#5b86e0", "#365cb8") + ring(FRINGED, 7, 13, "#3f5fc4", "#2b3f96", 20) + dot(4, "#3c2a74")
  );
}

export function dahlia(index: number): string {
  const fills = index % 2 ? ["#f09a56", "#e87f3e", "#d7602c"] : ["#d9603a", "#c4472e", "#a83427"];
  return (
    fills.map((fill, layer) => ring(POINTED, 14 - 2 * layer, 28 - 8 * layer, fill, "#8d2d1c", layer * 13)).join("") +
    dot(3, "#f6c660")
  );
}

export function orchid(): string {
  return (
    ring(POINTED, 3, 21, "#f6e6f6", "#b98abd") +
    ring(ROUND, 2, 20, "#fffaff", "#b98abd", 90) +
    ring(ROUND, 3, 6, "#b3378a", "#7d1f60", 60) +
    dot(2, "#f6c660")
  );
}

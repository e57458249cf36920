import { html, raw } from "hono/html";
import type { Html } from "../../store/index.ts";

/* Each dish from above, on a square of 100. */

const disc = (x: number, y: number, r: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${r}" fill="${fill}"/>`;
const stroke = (path: string, colour: string, width: number): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round"/>`;
const around = (count: number, shape: string): string =>
  Array.from({ length: count }, (_, i) => `<g transform="rotate(${(i * 360) / count} 50 50)">${shape}</g>`).join("");
const dish = (rim: string, inside: string): string =>
  disc(50, 50, 48, rim) + disc(50, 50, 43, "#fbf3e2") + disc(50, 50, 39, inside);
const noodles = (colour: string, width: number): string =>
  [5, 10, 15, 20, 25]
    .map((r) => stroke(`M${45 - r} 56a${r} ${r} 0 1 1 ${r * 1.3} ${r * 0.95}`, colour, width))
    .join("");
const scatter = (colour: string, r: number): string =>
  [
    [46, 44],
    [53, 49],
    [42, 52],
    [50, 57],
    [57, 41],
    [36, 43],
  ]
    .map(([x = 0, y = 0]) => disc(x, y, r, colour))
    .join("");

const EGG = `<ellipse cx="68" cy="64" rx="10" ry="12.5" fill="#fffaf0" transform="rotate(35 68 64)"/>${disc(67, 65, 6, "#f29a2e")}`;
const NORI = '<rect x="27" y="14" width="20" height="22" rx="1.5" fill="#1c3029" transform="rotate(-24 37 25)"/>';
const SLICES = [
  [60, 29],
  [70, 39],
]
  .map(
    ([x = 0, y = 0]) =>
      disc(x, y, 11, "#8c4a2f") + disc(x, y, 9, "#e9b79c") + stroke(`M${x - 5} ${y}a5 5 0 1 1 5 4`, "#f9e2d0", 1.6),
  )
  .join("");
const RAMEN = dish("#c8442c", "#b9772f") + NORI + noodles("#f6d98a", 3.2) + SLICES + EGG + scatter("#4f9140", 2);

const DISHES: Record<string, string> = {
  "smoked-shoyu-ramen": RAMEN,
  "burnt-miso-udon":
    dish("#27476e", "#94582a") +
    noodles("#fdf0d0", 4) +
    stroke("M60 24l14 12M64 36l14 10", "#6d9a45", 6) +
    scatter("#f5c02f", 2.6),
  "walnut-soba":
    dish("#2b2b2b", "#d8b97c") + noodles("#7d6a55", 3) + disc(68, 34, 14, "#2b2b2b") + disc(68, 34, 11, "#c99a66"),
  "crab-tantanmen":
    dish("#2b2b2b", "#d9612b") +
    noodles("#f6d98a", 3.2) +
    stroke("M60 26q14 4 16 20", "#fbe3d3", 9) +
    scatter("#a81f14", 2),
  gyoza:
    dish("#27476e", "#c98a3c") +
    around(6, `<path d="M49 44q-17-14 2-30q11 16-2 30z" fill="#f8e3b4"/>${stroke("M49 38q-3-9 1-17", "#b5702a", 2.5)}`),
  "smashed-cucumber":
    dish("#c8442c", "#5b3323") +
    around(5, stroke("M44 26l12 10", "#2f7036", 15) + stroke("M44 26l12 10", "#c9e6a0", 9)) +
    scatter("#e2482b", 1.6),
  "blistered-edamame":
    dish("#2b2b2b", "#efe2c4") + around(7, stroke("M50 42q-9-10 0-23", "#63a03c", 8) + disc(46, 30, 1.8, "#35521f")),
  "matcha-ice-cream":
    dish("#27476e", "#f3ead6") +
    disc(39, 44, 19, "#7ea545") +
    disc(61, 57, 19, "#98bb5c") +
    stroke("M28 42a12 12 0 0 1 12-10M51 55a11 11 0 0 1 11-9", "#cfe3a2", 2.5),
  "black-sesame-mochi":
    dish("#c8442c", "#f3ead6") +
    around(3, disc(50, 31, 15, "#4a4648") + stroke("M42 29a9 9 0 0 1 8-7", "#a9a3a3", 2.2)),
};

export function dishArt(id: string): Html {
  return html`<svg viewBox="0 0 100 100" aria-hidden="true">${raw(DISHES[id] ?? "")}</svg>`;
}

export const HERO: Html = html`<svg viewBox="0 0 150 112" aria-hidden="true">
<g transform="translate(104 2) scale(.42)">${raw(DISHES.gyoza ?? "")}</g>
<g transform="translate(112 70) scale(.34)">${raw(DISHES["matcha-ice-cream"] ?? "")}</g>
<g transform="translate(8 7)">${raw(disc(53, 54, 48, "#0003") + RAMEN)}</g>
${raw(stroke("M3 72l84 37", "#f2b866", 2.2) + stroke("M2 80l84 30", "#e0a04a", 2.2))}
</svg>`;

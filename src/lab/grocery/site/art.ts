import { html, raw } from "hono/html";

const LEAF = "#4c8b3f";
const line = (path: string, colour: string, width = 2.5): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
const shape = (path: string, colour: string): string => `<path d="${path}" fill="${colour}"/>`;
const dot = (x: number, y: number, radius: number, colour: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${colour}"/>`;
const box = (x: number, y: number, width: number, height: number, radius: number, colour: string): string =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${colour}"/>`;
const moved = (transform: string, art: string): string => `<g transform="${transform}">${art}</g>`;
const pair = (art: string): string =>
  moved("translate(-8 14) scale(.8)", art) + moved("translate(26 20) scale(.8)", art);
const fan = (art: string): string => [-20, 20, 0].map((angle) => moved(`rotate(${angle} 50 74)`, art)).join("");
const STALK = line("M50 32q0-8-3-13", "#6b4423", 3) + shape("M50 25c3-9 12-12 21-9-3 9-12 13-21 9z", LEAF);

/** Each is drawn in a square of 100. */
const DRAWINGS: Record<string, string> = {
  quinces:
    shape(
      "M50 28c10 0 12 7 15 13 9 5 14 12 14 21 0 15-13 24-29 24s-29-9-29-24c0-9 5-16 14-21 3-6 5-13 15-13z",
      "#f4c020",
    ) +
    line("M30 62q0-9 8-13", "#ffeb9c", 4) +
    STALK,
  apples:
    shape("M50 33c15-9 31 0 31 20 0 18-12 36-24 32q-7-2-14 0c-12 4-24-14-24-32 0-20 16-29 31-20z", "#c8552b") +
    line("M28 53q0-9 7-12", "#f0a36b", 4) +
    STALK,
  lemons:
    moved(
      "rotate(-24 50 55)",
      shape("M11 55q2-4 6-5c9-27 57-27 66 0q4 1 6 5-2 4-6 5c-9 27-57 27-66 0q-4-1-6-5z", "#f7cf1f") +
        line("M30 47q7-8 17-9", "#fff3ad", 4),
    ) + shape("M72 33c-8-6-9-15-5-22 8 5 10 14 5 22z", LEAF),
  figs: pair(
    shape("M47 17h7c0 19 23 24 23 46 0 14-12 22-27 22s-27-8-27-22c0-22 24-27 24-46z", "#6a3866") +
      line("M46 42q-15 20-6 35M55 42q14 20 6 35", "#a06c9a"),
  ),
  carrots: fan(
    line("M50 36V13m0 20-7-15m7 15 7-15", LEAF, 3) +
      shape("M41 40q9-10 18 0l-7 47q-2 4-4 0z", "#ee7d22") +
      line("M44 48h6m1 11h4m-8 10h4", "#bd5610", 2),
  ),
  tomatoes:
    pair(
      dot(50, 58, 26, "#dc3a26") +
        line("M32 58q0-7 5-11", "#ff9b86", 4) +
        shape("m50 27 4 7 11-1-7 7 2 7-10-5-10 5 2-7-7-7 11 1z", LEAF),
    ) + line("M32 38q8-18 34 4M47 31l8-11", LEAF, 3),
  leeks: fan(
    box(44, 42, 12, 42, 6, "#fbfbe8") +
      shape("M44 46 38 13l9 3 3 12 4-16 8 3-6 31z", LEAF) +
      box(44, 44, 12, 14, 0, "#b7d685") +
      line("m47 84-2 5m5-5v6m3-6 2 5", "#b39b6b", 1.5),
  ),
  mushrooms: pair(
    shape("M42 50h16l3 28q-11 9-22 0z", "#fff4df") +
      shape("M21 52c0-38 58-38 58 0q-29 11-58 0z", "#9a6238") +
      line("M32 44q3-9 12-11", "#c9976c", 4),
  ),
  sourdough:
    shape("M10 66c0-48 80-48 80 0 0 11-14 14-40 14s-40-3-40-14z", "#b46a2c") +
    line("M27 57q2-10 10-15m7 17q2-13 10-20m7 21q2-10 8-16", "#f8e2b8", 5),
  croissants:
    shape("M9 68c3-45 79-45 82 0q-4 9-14 1-27-14-54 0-10 8-14-1z", "#d58b2f") +
    shape("M35 33q15-7 30 0l-7 35q-8 4-16 0z", "#efb254") +
    line("m22 45 9 19m47-19-9 19", "#a8621a"),
  milk:
    shape("M42 17h16v11c0 8 10 11 10 22v31q0 6-6 6H38q-6 0-6-6V50c0-11 10-14 10-22z", "#fff") +
    box(40, 12, 20, 8, 3, "#b5321c") +
    box(32, 54, 36, 20, 0, "#3f76b5") +
    dot(50, 64, 6, "#fff"),
  eggs:
    moved("translate(-15)", shape("M50 28c11 0 18 17 18 29s-36 12-36 0 7-29 18-29z", "#fff7e8")) +
    moved("translate(15)", shape("M50 25c11 0 18 20 18 32s-36 12-36 0 7-32 18-32z", "#dba06a")) +
    shape("M11 58h78l-7 23H58l-8-10-8 10H18z", "#7c9a83"),
  butter:
    box(10, 68, 80, 9, 4.5, "#3f76b5") +
    box(21, 44, 48, 24, 2, "#fbdc6f") +
    shape("m21 45 12-12h47L68 45z", "#fff0ae") +
    shape("m68 45 12-12v25L68 68z", "#e9bd42"),
  cheddar:
    shape("M13 54h74v26H13z", "#f0a92b") +
    shape("m13 54 52-27q20 7 22 27z", "#fbcf63") +
    line("M65 27q20 7 22 27v25", "#a8621a", 4) +
    dot(33, 67, 2, "#fde7b0") +
    dot(56, 63, 2, "#fde7b0") +
    dot(70, 72, 2, "#fde7b0"),
  honey:
    box(26, 30, 48, 55, 12, "#d9831a") +
    box(30, 20, 40, 12, 3, "#5c4030") +
    shape("m50 43 13 7v15l-13 7-13-7V50z", "#fff4df") +
    dot(50, 57.5, 4.5, "#d9831a"),
  "olive-oil":
    shape("M45 16h10v18q11 5 11 16v34q0 5-5 5H39q-5 0-5-5V50q0-11 11-16z", "#667d22") +
    box(44, 9, 12, 10, 2, "#e0b13c") +
    box(38, 53, 24, 26, 2, "#fff4df") +
    dot(48, 69, 5, "#3d4a17") +
    line("m50 63 6-5", LEAF, 3),
  coffee:
    shape("M30 22h40l5 63H25z", "#33505e") +
    box(28, 16, 44, 10, 2, "#dfa94c") +
    dot(50, 56, 16, "#fff4df") +
    dot(50, 56, 9.5, "#6b4423") +
    line("M53 47c-9 6 3 12-6 18", "#fff4df", 2),
  oats:
    shape("M27 20h46l-3 10 6 55H24l6-55z", "#d9b47c") +
    box(34, 40, 32, 36, 16, "#fff4df") +
    line("M50 70V46m0 19-6-5m6 5 6-5m-6-3-6-5m6 5 6-5", "#a8621a") +
    line("M31 30h38", "#a8814a", 2),
};

/** Decoration: a product's name is always beside it. */
export function artOf(productId: string): ReturnType<typeof html> {
  return html`<svg viewBox="0 0 100 100" aria-hidden="true">${raw(DRAWINGS[productId] ?? "")}</svg>`;
}

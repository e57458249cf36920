import { html, raw } from "hono/html";
import type { Html } from "../../store/index.ts";
import type { Variety } from "../catalogue.ts";
import { cornflower, dahlia, LEAF, orchid, peony, placed, repeat, rose, sunflower, tulip } from "./blooms.ts";

const GREENS = ["#5f8f62", "#7fa876", "#47764f"];
/** Where the heads of a bouquet sit, from back to front. */
const HEADS = [
  [100, 50],
  [64, 64],
  [137, 66],
  [46, 102],
  [155, 104],
  [119, 104],
  [82, 100],
] as const;

function bouquet(head: (index: number) => string, paper: string, fold: string, ribbon: string, count = 7): string {
  const heads = count === 7 ? HEADS : HEADS.slice(0, 3).concat(HEADS.slice(5));
  const leaves = repeat(9, (index) => {
    const angle = (index - 4) * 0.4;
    const leaf = `<path d="${LEAF}" fill="${GREENS[index % 3]}"/>`;
    return placed(100 + 44 * Math.sin(angle), 98 - 46 * Math.cos(angle), angle * 57, 1.1, leaf);
  });
  const stems = heads.map(([x, y]) => `M${x} ${y}Q${(x + 100) / 2} 150 100 186`).join("");
  return `${leaves}<path d="M40 112Q100 84 160 112L108 192H92z" fill="${fold}"/>
<path d="${stems}M97 186l-9 40m12-40v43m3-43 9 40" fill="none" stroke="#4f8056" stroke-width="3" stroke-linecap="round"/>
<path d="M166 116Q118 132 88 168l4 24-8 22 32-2-7-20z" fill="${paper}" stroke="${fold}"/>
<path d="M34 116Q88 130 116 172l-7 20 11 22-38 2 9-24z" fill="${paper}" stroke="${fold}"/>
<path d="M100 191c-30-22-32 10 0 0 32 10 30-22 0 0-4 12-12 17-20 21m20-21c5 10 11 16 21 18" fill="none" stroke="${ribbon}" stroke-width="3" stroke-linecap="round"/>
${heads.map(([x, y], index) => placed(x, y, (x - 100) / 2.5, 1, head(index))).join("")}`;
}

function pot(fill: string, rim: string): string {
  return `<path d="M68 172h64l-8 54H76z" fill="${fill}"/><rect x="63" y="162" width="74" height="15" rx="4" fill="${rim}"/>`;
}

function fern(): string {
  const frond = (index: number): string => {
    const bend = (index - 3) * 7;
    const pairs = repeat(12, (step) => {
      const along = (step + 3) / 14;
      const leaflets = `<path d="${LEAF}" transform="rotate(62)"/><path d="${LEAF}" transform="rotate(-62)"/>`;
      return placed(bend * along ** 2, -120 * along, bend * along, 0.52 - 0.034 * step, leaflets);
    });
    const stem = `<path d="M0 0Q0-60 ${bend}-120" fill="none" stroke="#47764f" stroke-width="1.5"/>`;
    return placed(
      100,
      168,
      bend * 2.3,
      1.15 - Math.abs(bend) / 55,
      `<g fill="${GREENS[index % 3]}">${stem}${pairs}</g>`,
    );
  };
  return repeat(7, frond) + pot("#c4714b", "#d5855d");
}

function pottedOrchid(): string {
  const blooms = [
    [88, 74],
    [104, 42],
    [136, 44],
    [155, 74],
    [154, 108],
  ] as const;
  const leaves = [-68, 64, -30].map((turn, index) =>
    placed(100, 168, turn, 1.5 - index * 0.2, `<path d="${LEAF}" fill="${GREENS[2 - index]}"/>`),
  );
  return `<path d="M100 166C70 20 176-4 154 130" fill="none" stroke="#5f8f62" stroke-width="2.5"/>${leaves.join("")}${pot("#56688f", "#6c7fa8")}
${blooms.map(([x, y], index) => placed(x, y, index * 9 - 18, 1.05 - index * 0.06, orchid())).join("")}`;
}

const DRAWINGS: Record<string, string> = {
  peonies: bouquet(peony, "#fff6ec", "#dfc9b4", "#a8325e"),
  tulips: bouquet(tulip, "#dfeaf0", "#a9c0cd", "#dd7444"),
  sunflowers: bouquet(sunflower, "#d9b48a", "#b48c60", "#39597f", 5),
  roses: bouquet(rose, "#f3e7dc", "#cdb6a3", "#8c1634"),
  cornflowers: bouquet(cornflower, "#e2c59e", "#bd9c70", "#365cb8"),
  dahlias: bouquet(dahlia, "#6d5264", "#4f3849", "#f2b25c"),
  fern: fern(),
  orchid: pottedOrchid(),
} satisfies Record<Variety, string>;

/** Each drawing once, for `picture` to refer to. */
export const SPRITES = raw(
  `<svg class="sprites" aria-hidden="true"><defs>${Object.entries(DRAWINGS)
    .map(([id, drawing]) => `<g id="art-${id}">${drawing}</g>`)
    .join("")}</defs></svg>`,
);

/** It needs `SPRITES` on the page, and the words beside it say what it shows. */
export function picture(id: string): Html {
  return html`<svg class="picture" viewBox="0 0 200 236" aria-hidden="true"><use href="#art-${id}"/></svg>`;
}

export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><rect width="48" height="48" rx="24" fill="#5d1f43"/>${placed(24, 24, 0, 0.6, peony(1))}</svg>`;

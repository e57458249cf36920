// Flat scenes in the manner of a railway poster. They hold no text from anywhere else, so they are plain strings.

export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<rect width="48" height="48" rx="11" fill="#22345c"/>
<circle cx="36" cy="12" r="4" fill="#f6c87a"/>
<path d="M10 30v-9l11-10 11 10v9z" fill="#f8f1e4"/><path d="M18 30v-6a3 3 0 0 1 6 0v6z" fill="#d9694a"/>
<path d="M7 35h26m4 0h4M14 40h20" stroke="#8fb8cf" stroke-width="2.4" stroke-linecap="round"/>
</svg>`;

type Point = [x: number, y: number, size: number];

function pines(fill: string, trees: Point[]): string {
  const shape = "M0-60 13-34H7l12 20H10L24 6H3v8h-6V6h-21l14-20h-9l12-20h-6z";
  return trees
    .map(([x, y, size]) => `<path d="${shape}" transform="translate(${x} ${y}) scale(${size})" fill="${fill}"/>`)
    .join("");
}

function dots(fill: string, points: Point[]): string {
  return points.map(([x, y, size]) => `<circle cx="${x}" cy="${y}" r="${size}" fill="${fill}"/>`).join("");
}

function stars(count: number, width: number, height: number): string {
  const scattered = Array.from(
    { length: count },
    (_, n): Point => [(n * n * 37 + n * 113) % width, 6 + ((n * n * 13 + n * 47) % height), n % 4 ? 0.9 : 1.6],
  );
  return dots("#fdf3d8", scattered);
}

function ripples(stroke: string, lines: Point[]): string {
  const path = lines.map(([x, y, length]) => `M${x} ${y}h${length}`).join("");
  return `<path d="${path}" stroke="${stroke}" stroke-width="2.5" stroke-linecap="round"/>`;
}

function windows(points: Point[]): string {
  return points
    .map(
      ([x, y, size]) =>
        `<path d="M${x} ${y}v-${size}a${size / 2} ${size / 2} 0 0 1 ${size} 0v${size}z" fill="#ffd68a"/>`,
    )
    .join("");
}

function scene(box: string, shapes: string): string {
  return `<svg viewBox="0 0 ${box}" preserveAspectRatio="xMidYMid slice" aria-hidden="true">${shapes}</svg>`;
}

export const LAKE = scene(
  "1200 380",
  `<linearGradient id="dusk" x2="0" y2="1"><stop stop-color="#22345c"/><stop offset=".5" stop-color="#7c6a94"/><stop offset="1" stop-color="#f5b183"/></linearGradient>
<rect width="1200" height="270" fill="url(#dusk)"/>${stars(46, 1200, 90)}<circle cx="450" cy="185" r="44" fill="#fde3ad"/>
<path d="M0 200 130 120l90 60 80-36 150 86 170-50 170-84 120 74 110-50 180 90v60H0z" fill="#66608f"/>
<path d="M0 226q140-56 300 2t330-4 300-10 270 0v56H0z" fill="#434b7b"/>
<rect y="268" width="1200" height="112" fill="#35598a"/>
${ripples("#f8cf9c", [
  [396, 282, 110],
  [416, 296, 72],
  [404, 311, 50],
  [466, 311, 26],
  [432, 328, 40],
  [442, 346, 18],
])}
${ripples("#6f95bb", [
  [70, 300, 90],
  [190, 338, 60],
  [640, 345, 110],
  [880, 330, 70],
  [1030, 356, 90],
  [690, 322, 50],
])}
<path d="M560 292q70-34 250-34t390-14v58H600z" fill="#1d2d4d"/>
${pines("#1d2d4d", [
  [860, 250, 1.5],
  [915, 252, 1.1],
  [975, 246, 1.8],
  [1050, 246, 1.3],
  [1120, 240, 2],
  [1180, 240, 1.4],
])}
<path d="M644 272v-70h132v70zm132 0v-44h46v44z" fill="#f4e9d6"/><path d="m632 204 28-38h100l28 38zm144 26v-22h34l20 22zM672 168v-20h13v20z" fill="#b9523b"/>
${windows([
  [660, 230, 13],
  [703, 230, 13],
  [746, 230, 13],
  [660, 262, 13],
  [746, 262, 13],
  [792, 262, 13],
])}<path d="M700 272v-22a10 10 0 0 1 20 0v22z" fill="#22345c"/>
<path d="M520 290h80m-72 0v16m26-16v16m26-16v16" stroke="#1d2d4d" stroke-width="5"/><path d="M500 322h62l-11 13h-41z" fill="#d9694a"/>`,
);

const ROOM_SCENES: Record<string, string> = {
  "boat-loft": `<rect width="320" height="220" fill="#cfe3ea"/><circle cx="258" cy="56" r="24" fill="#fdf3d8"/>
<path d="M0 120 60 76l56 38 70-26 134 44v20H0z" fill="#93b2c6"/><rect y="142" width="320" height="78" fill="#4a7ba3"/>
<path d="M84 156V88l56-42 56 42v68z" fill="#b9523b"/><path d="m74 94 66-51 66 51" fill="none" stroke="#22345c" stroke-width="8" stroke-linecap="round"/>
<path d="M114 156v-18a26 22 0 0 1 52 0v18z" fill="#22345c"/><circle cx="140" cy="86" r="13" fill="#ffd68a" stroke="#f8f1e4" stroke-width="3"/>
<path d="M70 157h160m-150 0v18m100-18v18m34-18v26m12-26v26m-12-17h12m-12 9h12" stroke="#22345c" stroke-width="4"/>
<path d="M104 186h68l-13 14h-43z" fill="#f8f1e4"/>${ripples("#a9cbdf", [
    [18, 188, 44],
    [240, 166, 54],
    [206, 204, 60],
  ])}`,
  "orchard-room": `<rect width="320" height="220" fill="#f9e2c2"/><path d="M0 150q120-50 320-10v80H0z" fill="#b5c184"/>
<path d="M0 180V62h138v118z" fill="#fbf6ec"/><path d="M0 68V32h118l34 36z" fill="#b9523b"/>${windows([[46, 180, 54]])}
<path d="M73 99v81m-27-50h54m-54 24h54" stroke="#fbf6ec" stroke-width="3"/><path d="M30 116h14v64H30zm72 0h14v64h-14z" fill="#4a7ba3"/>
<rect y="178" width="320" height="42" fill="#7d9a5c"/><path d="M204 190v-84m0 44 18-22m62 56v-54" stroke="#5b4032" stroke-width="7" stroke-linecap="round"/>
${dots("#4f7449", [
  [204, 82, 38],
  [178, 106, 24],
  [230, 106, 26],
  [286, 118, 29],
])}
${dots("#f6c87a", [
  [192, 70, 5],
  [220, 84, 5],
  [176, 108, 5],
  [204, 102, 5],
  [236, 114, 5],
  [278, 108, 4],
  [298, 126, 4],
  [232, 194, 5],
])}`,
  "comet-attic": `<rect width="320" height="220" fill="#1c2a4f"/>${stars(44, 320, 150)}
<path d="m236 62 74-48-66 58z" fill="#8fb8cf"/><circle cx="239" cy="68" r="7" fill="#fdf3d8"/>
<path d="M0 220v-40l50-62h190l80 102z" fill="#4d4f82"/><path d="M204 120V88h20v32z" fill="#b9523b"/>
<path d="M92 200v-78l44-36 44 36v78z" fill="#e8dcc8"/><path d="m82 128 54-45 54 45" fill="none" stroke="#b9523b" stroke-width="8" stroke-linecap="round"/>
${windows([[113, 188, 46]])}<path d="m124 164 26-16m-13 10-8 30m8-30 8 30" stroke="#1c2a4f" stroke-width="4.5" stroke-linecap="round"/>`,
  "pine-cabin": `<rect width="320" height="220" fill="#dfe6d3"/>
${pines("#a3bba2", [
  [20, 140, 1.6],
  [84, 130, 1.7],
  [236, 130, 1.8],
  [300, 140, 1.5],
])}<path d="M0 160q160-24 320 0v60H0z" fill="#5f8567"/>
${dots("#fbf6ec", [
  [194, 62, 7],
  [203, 45, 9],
  [218, 26, 11],
])}<path d="M186 120V76h12v44z" fill="#22345c"/>
<path d="m98 184 62-122 62 122z" fill="#a8683f" stroke="#3c2f2b" stroke-width="7" stroke-linejoin="round"/>${windows([
    [146, 181, 28],
    [153, 122, 14],
  ])}
<path d="M146 188h28l16 32h-60z" fill="#d9c79f"/>${pines("#2b4d43", [
    [44, 186, 1.7],
    [282, 190, 1.9],
  ])}`,
};

export function roomArt(roomId: string): string {
  return scene("320 220", ROOM_SCENES[roomId] ?? "");
}

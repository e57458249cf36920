/** A market stall: an awning, crates and price tickets. */
export const STYLES = `
:root {
  --page: light-dark(#fffaf0, #1a1410);
  --card: light-dark(#ffffff, #261e18);
  --text: light-dark(#2b2118, #f6ecdc);
  --soft: light-dark(#6a5a4a, #c0b09c);
  --line: light-dark(#ecdfc8, #43362b);
  --brand: light-dark(#a82d18, #ffb08f);
  --tint: light-dark(#fdeadd, #43291e);
  --display: Rockwell, "Roboto Slab", "Rockwell Nova", Georgia, serif;
  --width: 72rem;
}
h1, h2, .brand { color: var(--text); font-weight: 700; }
h2 { font-size: 1.25rem; }
button, .button { border-radius: 2rem; }
summary { padding: 0.6rem 0; cursor: pointer; }
details + details { border-top: 1px solid var(--line); }
.qy-hero { position: relative; display: grid; gap: 1rem 2rem; align-items: center; margin: 0.5rem 0 2rem; padding: 4.5rem clamp(1.25rem, 4vw, 3rem) 2rem; overflow: hidden; background: light-dark(#ffe9a3, #3a2c10); border-radius: 1.25rem; }
.qy-hero::before { content: ""; position: absolute; inset: 0 0 auto; height: 3rem; background: repeating-linear-gradient(90deg, #b5321c 0 3rem, #fff8ea 0 6rem); mask: linear-gradient(#000 0 0) 0 0 / 100% 50% no-repeat, radial-gradient(circle, #000 1.48rem, #0000 1.52rem) 0 0 / 3rem 3rem; }
.qy-hero h1 { margin: 0; font-size: clamp(2.1rem, 5.5vw, 3.6rem); line-height: 1.02; letter-spacing: -0.03em; }
.qy-hero p { margin: 0.9rem 0 0; max-width: 32rem; font-size: 1.1rem; }
.qy-crate { display: flex; align-items: end; padding: 0 1.5rem 0 0.25rem; }
.qy-crate svg { flex: 1; min-width: 0; margin-right: -1.25rem; }
.qy-stall::after { content: ""; position: relative; display: block; height: 3.2rem; margin-top: -1.1rem; background: repeating-linear-gradient(#c98d4b 0 1.45rem, #8f5a25 0 1.75rem); border-radius: 0.3rem; }
.qy-finder { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.75rem 2rem; margin-bottom: 1.25rem; }
.qy-inline { display: flex; align-items: center; gap: 0.5rem; }
.qy-inline input { padding-inline: 1rem; background: var(--card); border-radius: 2rem; }
.qy-count { width: 3.8rem; }
.qy-rows .price { min-width: 3.4rem; text-align: right; }
h1 + .qy-tabs { margin-top: 1rem; }
.qy-section { margin-top: 1.25rem; }
.qy-stack > h2, .qy-stack > p, .qy-next p { margin: 0; }
.qy-next { border-top: 0.5rem solid #ffd449; }
.qy-move { display: flex; flex-wrap: wrap; align-items: end; gap: 0.7rem; margin-top: 0.5rem; }
.qy-move label { flex: 0 1 28rem; }
.qy-move button { min-height: 2.75rem; }
.qy-from-customer, .qy-from-store { padding: 0.6rem 0.9rem; background: var(--page); border-radius: 0.8rem; }
.qy-from-store { margin-left: 1.5rem; background: var(--tint); }
.qy-tabs { display: flex; flex-wrap: wrap; gap: 0.4rem; margin: 0; padding: 0; }
.qy-tabs a { padding: 0.45rem 0.95rem; color: inherit; font-weight: 600; text-decoration: none; border: 1px solid var(--line); border-radius: 2rem; }
.qy-tabs a:hover { border-color: var(--brand); }
.qy-tabs a[aria-current] { color: var(--card); background: var(--brand); border-color: var(--brand); }
.qy-shelves { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.6rem, 1fr)); gap: 1.75rem 1rem; margin: 0; padding: 0; list-style: none; }
.qy-shelves li { display: flex; flex-direction: column; gap: 0.2rem; }
.qy-shelves h3 { margin: 0.5rem 0 0; font-size: 1.05rem; }
.qy-shelves p { margin: 0; font-size: 0.9rem; }
.qy-shelves form, .qy-gone { margin-top: auto; padding-top: 0.5rem; }
.qy-shelves button { width: 100%; }
.qy-art { position: relative; display: grid; place-items: center; border-radius: 1rem; }
.qy-shelves .qy-art { aspect-ratio: 5 / 4; }
.qy-shelves .qy-art svg { width: 68%; }
.qy-price { position: absolute; right: 0.5rem; bottom: 0.5rem; padding: 0.1rem 0.55rem; color: #fff8ea; background: #2b2118; font-weight: 700; border-radius: 0.3rem; rotate: -4deg; }
.qy-flag { position: absolute; top: 0.5rem; left: 0.5rem; padding: 0.1rem 0.55rem; color: #fff; background: #b5321c; font-size: 0.8rem; font-weight: 600; border-radius: 1rem; }
.qy-fruit { background: light-dark(#fde5cf, #4a3222); }
.qy-vegetables { background: light-dark(#dfeec8, #2c3b22); }
.qy-bakery { background: light-dark(#f8e8c2, #45371d); }
.qy-dairy { background: light-dark(#d5e5f3, #243646); }
.qy-pantry { background: light-dark(#eddfea, #54434f); }
.qy-columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.25rem; align-items: start; margin-top: 1.25rem; }
.qy-stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.8rem; }
.qy-rows { margin: 0; padding: 0; list-style: none; }
.qy-rows > li, .qy-split { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 0.4rem 0.6rem; padding: 0.55rem 0; }
.qy-rows > li + li { border-top: 1px solid var(--line); }
.qy-rows .qy-art { width: 3rem; height: 3rem; padding: 0.2rem; border-radius: 0.6rem; }
.qy-grow { flex: 1 1 4rem; min-width: 0; overflow-wrap: anywhere; }
.qy-grow small { display: block; color: var(--soft); }
.qy-total { font-size: 1.15rem; font-weight: 700; border-top: 2px solid var(--text); }
.qy-actions { display: flex; flex-wrap: wrap; gap: 0.5rem; margin-top: 0.8rem; }
.qy-week { display: grid; grid-template-columns: repeat(7, 1fr); gap: 0.25rem; margin: 0.8rem 0; text-align: center; font-size: 0.85rem; }
.qy-week span { padding: 0.6rem 0; color: var(--soft); background: var(--page); border-radius: 0.5rem; }
.qy-week .qy-chosen { color: #2b2118; background: #ffd449; font-weight: 700; }
.qy-empty { padding: 2rem 1rem; text-align: center; }
.qy-empty svg { width: 7rem; }
.qy-hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
@media (max-width: 30rem) {
  .bar nav { justify-content: space-between; gap: 0 0.6rem; font-size: 0.9rem; }
  .card { padding: 1.1rem; }
  .qy-tabs a { padding: 0.4rem 0.7rem; font-size: 0.85rem; }
}
@media (min-width: 52rem) {
  .qy-stall::after { margin-top: -1.9rem; }
  .qy-hero { grid-template-columns: 1.15fr 1fr; padding-bottom: 2.5rem; }
  .qy-columns { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
  .qy-shelves { grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)); }
}
`;

export const THEME = `
:root {
  --page: light-dark(#fffaf8, #1b1218);
  --card: light-dark(#ffffff, #261a22);
  --text: light-dark(#33182a, #f7e9ee);
  --soft: light-dark(#6d5563, #c3aab7);
  --line: light-dark(#efdde1, #44303d);
  --brand: light-dark(#7d2352, #f5a9c4);
  --tint: light-dark(#fbe9ec, #35202d);
  --display: Didot, "Bodoni 72", "Bodoni MT", "Playfair Display", Georgia, serif;
  --radius: 1.25rem;
}
h1, h2, .brand { font-weight: 400; }
button, .button { border-radius: 2rem; }
.masthead, .hero { background: var(--tint); }
.sprites { position: absolute; width: 0; height: 0; }
.picture { display: block; width: 100%; overflow: visible; }
.eyebrow { margin: 0; color: var(--brand); font-size: 0.75rem; font-weight: 600; letter-spacing: 0.12em; text-transform: uppercase; }
@media (max-width: 30rem) { .brand { font-size: 1.1rem; } .bar { column-gap: 0.5rem; } }

.hero { overflow: hidden; border-radius: 0 0 50% 50% / 0 0 2.5rem 2.5rem; }
.hero .wrap { display: grid; gap: 2rem; align-items: center; padding-block: 1.5rem 2.5rem; }
.hero h1 { margin: 0.75rem 0 1rem; font-size: clamp(2.2rem, 5vw, 3.6rem); letter-spacing: -0.02em; }
.hero em { color: var(--brand); }
.hero .lead { max-width: 28rem; margin-bottom: 1.5rem; }
.posy { display: grid; grid-template-columns: 1fr 1.6fr 1fr; align-items: end; max-width: 34rem; }
.posy > :first-child { transform: translate(22%, -8%) rotate(-16deg) scale(1.15); }
.posy > :last-child { transform: translate(-22%, -8%) rotate(16deg) scale(1.15); }
.posy > :nth-child(2) { z-index: 1; transform: scale(1.15); }

.wide section { margin-top: clamp(2.5rem, 6vw, 4rem); }
.wide h2 { margin-bottom: 1.1rem; color: inherit; font-size: 2rem; }
.wide h3 { font: 400 1.3rem/1.3 var(--display); }
.arch { position: relative; padding: 16% 11% 6%; background: light-dark(#fbe4e6, #3d2431); border-radius: 50% 50% 1rem 1rem / 41% 41% 1rem 1rem; }
.arch.tulips, .arch.dahlias { background: light-dark(#fdebdc, #3e2b24); }
.arch.sunflowers, .arch.orchid { background: light-dark(#e4e8f5, #272a40); }
.arch.cornflowers { background: light-dark(#faf1d2, #38321f); }
.arch.fern, .arch.roses { background: light-dark(#e4eedf, #222f27); }
.arch .tag { position: absolute; right: 0.5rem; bottom: 0.5rem; background: var(--card); }
.goods, .days { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 2rem 1.25rem; margin: 0; padding: 0; list-style: none; }
.goods .eyebrow { margin-top: 0.9rem; }
.goods .soft { margin: 0.25rem 0 0; font-size: 0.9rem; }
.days { gap: 0.6rem; }
.days li { display: grid; padding: 0.8rem 0.9rem; background: var(--card); border: 1px solid var(--line); border-radius: 0.8rem; }
.days strong { font: 400 1.1rem/1.5 var(--display); }
.days .soft { font-size: 0.85rem; }
.days .full { background: none; border-style: dashed; }
.days .full strong { text-decoration: line-through; }

.deliveries { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.25rem; align-items: start; }
.ticket { display: grid; grid-template-columns: 28% minmax(0, 1fr); gap: 1.1rem; align-items: start; padding: 1.25rem; }
.ticket p:not(.eyebrow) { margin: 0.35rem 0 0; }
.ticket details { grid-column: 1 / -1; padding-top: 0.9rem; border-top: 1px solid var(--line); }
.ticket p.gift-card { width: fit-content; max-width: 100%; margin-top: 0.8rem; padding: 0.55rem 0.9rem; background: var(--tint); border-left: 3px solid var(--brand); font: italic 1.05rem/1.4 var(--display); transform: rotate(-1deg); }
.wide summary { color: var(--brand); font-weight: 600; cursor: pointer; }
.wide summary .soft { font-size: 0.875rem; font-weight: 400; }
.booking { margin-top: 1.25rem; padding: 1rem 1.25rem; }
.order { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.8rem; margin-block: 1rem 0.8rem; }
.order button { justify-self: start; }
.earlier { margin: 1.25rem 0 0; color: var(--soft); font-size: 0.9rem; }

@media (min-width: 52rem) {
  .hero .wrap { grid-template-columns: 1fr 1fr; padding-block: 2.5rem 4rem; }
  .goods { grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 2.5rem 1.75rem; }
  .days { grid-template-columns: repeat(6, minmax(0, 1fr)); }
  .deliveries, .booking .order { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .whole { grid-column: 1 / -1; }
}
`;

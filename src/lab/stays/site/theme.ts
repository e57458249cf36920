/** Dusk blue and roof-tile red, with arched pictures like the house's windows. */
export const THEME = `
:root {
  --page: light-dark(#f7f4ef, #10172a);
  --card: light-dark(#ffffff, #19223a);
  --text: light-dark(#1c2540, #efeade);
  --soft: light-dark(#555d75, #aab3cb);
  --line: light-dark(#ddd8cf, #2f3a59);
  --brand: light-dark(#22345c, #f6c87a);
  --tint: light-dark(#e2ecf3, #22345c);
  --tile: light-dark(#a8432d, #f3a088);
  --radius: 0.35rem;
  --width: 72rem;
}
h1, h2, .room h3, .stay h3 { font-family: var(--display); font-weight: 400; }
main section { margin-top: clamp(2rem, 5vw, 3.5rem); scroll-margin-top: 1rem; }
main section > h2, .heading h2 { margin-bottom: 1rem; color: var(--text); font-size: 1.9rem; }
button, .button { border-radius: 2rem; }
.kicker { margin: 0; color: var(--tile); font-size: 0.75rem; font-weight: 600; letter-spacing: 0.12em; text-transform: uppercase; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.picture { overflow: hidden; }
.picture svg, .hero svg { display: block; width: 100%; height: 100%; }

.hero { padding-top: clamp(2rem, 4vw, 3rem); background: #22345c; color: #f8f1e4; text-align: center; }
.hero svg { height: clamp(12rem, 31.6vw, 38rem); margin-top: -1rem; }
.hero .wrap { position: relative; }
.hero h1 { margin: 0.6rem 0 1.4rem; font-size: clamp(2.1rem, 5.5vw, 3.8rem); }
.hero p { margin: 0; }
.hero .kicker, .hero em { color: #f6c87a; }
.hero .button { margin: 0.2rem; color: #22345c; background: #f8f1e4; border-color: #f8f1e4; }
.hero .button + .button { color: #f8f1e4; background: #22345c; }
.hero :focus-visible { outline-color: #f6c87a; }

.rooms { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 2rem 1.75rem; }
.room { display: flex; flex-direction: column; }
.room .picture { aspect-ratio: 5 / 4; border-radius: 50% 50% var(--radius) var(--radius) / 45% 45% var(--radius) var(--radius); }
.room h3 { margin-top: 0.8rem; font-size: 1.4rem; }
.room .soft { flex: 1; margin: 0.5rem 0 0; font-size: 0.95rem; }
.bill { margin: 0.8rem 0 0; font-size: 0.95rem; }
.bill div { display: flex; justify-content: space-between; gap: 1rem; padding: 0.3rem 0; border-top: 1px solid var(--line); }
.bill dd { margin: 0; font-variant-numeric: tabular-nums; }
.bill small, .stay-form small, .aside, .past-stay { color: var(--soft); }
.bill .sum { border-color: var(--text); font-weight: 700; }

.stay { display: grid; margin-bottom: 1.25rem; overflow: hidden; background: var(--card); border: 1px solid var(--line); border-radius: var(--radius); }
.stay .picture { height: 13rem; }
.stay h3 { margin-top: 0.3rem; font-size: clamp(1.35rem, 3vw, 1.8rem); line-height: 1.2; }
.particulars, .alter { padding: 1.25rem 1.5rem; }
.particulars h3 + p { margin: 0.3rem 0 0; }
.alter { grid-column: 1 / -1; border-top: 1px dashed var(--soft); }
.aside { margin: 0; }
.aside + form { margin-top: 0.8rem; }
.stay-form { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem; }
.stay-form > :not(.short) { grid-column: 1 / -1; }
.stay-form fieldset { display: grid; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); gap: 0.6rem; min-width: 0; margin: 0; padding: 0; border: 0; }
.stay-form legend { margin-bottom: 0.2rem; padding: 0; font-size: 0.9rem; }
.stay-form fieldset label { display: flex; align-items: center; gap: 0.7rem; padding: 0.5rem 0.8rem; border: 1px solid var(--line); border-radius: 0.5rem; cursor: pointer; }
.stay-form fieldset label:has(:checked) { background: var(--tint); border-color: var(--brand); }
.stay-form [type="checkbox"] { width: 1.15rem; height: 1.15rem; margin: 0; }
.stay-form small { display: block; }

.heading { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; column-gap: 2rem; }
.legend { display: flex; flex-wrap: wrap; gap: 0.3rem 1.1rem; margin: 0 0 1rem; padding: 0; list-style: none; font-size: 0.85rem; }
.legend li::before { content: ""; display: inline-block; width: 0.95rem; height: 0.95rem; margin-right: 0.4rem; vertical-align: -0.15rem; border: 1px solid var(--line); border-radius: 0.2rem; }
.weeks, .halves { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1.5rem 3rem; }
.week { width: 100%; table-layout: fixed; border-spacing: 2px; font-size: 0.8rem; text-align: center; font-variant-numeric: tabular-nums; }
.week caption { padding-bottom: 0.3rem; font: italic 1.1rem var(--display); text-align: left; }
.week th { color: var(--soft); font-weight: 400; line-height: 1.2; }
.week th:first-child { width: 20%; color: var(--text); text-align: left; }
.week th b { display: block; font-size: 0.95rem; }
.week .weekend { color: var(--tile); }
.week td { height: 2.2rem; border-radius: 0.25rem; }
td.free, li.free::before { background: var(--tint); }
td.booked, li.booked::before { background: repeating-linear-gradient(135deg, var(--soft) 0 1px, transparent 1px 6px); opacity: 0.6; }
td.yours, li.yours::before { background: var(--tile); color: var(--card); font-weight: 700; }
td.closed { border: 1px dotted var(--line); }
.paging { display: flex; }
.later { margin-left: auto; }

@media (max-width: 30rem) {
  .bar { column-gap: 0.5rem; }
  .bar nav { column-gap: 0.9rem; font-size: 0.9rem; }
  .brand { font-size: 1.1rem; }
}
@media (min-width: 52rem) {
  .weeks, .halves { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .stay { grid-template-columns: 21rem minmax(0, 1fr); }
  .stay .picture { height: auto; min-height: 14rem; }
  .stay-form { grid-template-columns: 2fr 2fr 1fr 1fr; }
  .stay-form > label:not(.short) { grid-column: auto; }
  .stay-form button { justify-self: start; }
}
`;

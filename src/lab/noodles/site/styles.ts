export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fbf6ea, #121917);
  --card: light-dark(#fffefa, #1b2523);
  --text: light-dark(#1d2624, #eee9dc);
  --soft: light-dark(#56615d, #a9b4af);
  --line: light-dark(#e4dcc8, #303d3a);
  --brand: light-dark(#1f5c54, #8fd0c2);
  --tint: light-dark(#e5efe6, #223632);
  --note: light-dark(#fbeccb, #3a2f16);
  --serif: "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif;
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: break-word; }
nav, main, footer { max-width: 62rem; margin: 0 auto; padding: 1rem 1.25rem; }
nav { display: flex; align-items: center; justify-content: space-between; gap: 1rem; }
footer { padding-block: 2rem; color: var(--soft); font-size: 0.875rem; }
h1, h2, .brand { font-family: var(--serif); font-weight: 600; }
h1 { margin: clamp(0.5rem, 4vw, 2.5rem) 0 0.5rem; font-size: clamp(2rem, 6vw, 3.1rem); line-height: 1.1; }
h2 { margin: 0 0 0.6rem; font-size: 1.45rem; color: var(--brand); }
h3 { margin: 0; font-size: 1rem; }
a { color: var(--brand); text-underline-offset: 0.2em; }
code { font: 0.92em ui-monospace, monospace; font-weight: inherit; overflow-wrap: anywhere; }
.banner { margin: 0; padding: 0.45rem 1rem; background: #1f5c54; color: #fbf3e2; font-size: 0.875rem; text-align: center; }
.brand { display: flex; align-items: center; gap: 0.65rem; color: inherit; font-size: 1.3rem; text-decoration: none; }
.brand img { width: 2.4rem; height: 2.4rem; }
.lead { margin: 0 0 2.25rem; color: var(--soft); font-size: 1.15rem; }
.soft { color: var(--soft); }
.columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2rem 3.5rem; align-items: start; }
@media (min-width: 52rem) {
  .columns { grid-template-columns: minmax(0, 1fr) 24rem; }
  .columns > .card { order: 1; }
}
.card { padding: 1.5rem; background: var(--card); border: 1px solid var(--line); border-radius: 1rem; }
.narrow { max-width: 29rem; margin: clamp(0rem, 4vw, 2.5rem) auto 0; }
.narrow h1 { margin-top: 0; font-size: 2rem; }
.narrow button { display: block; width: 100%; margin-top: 0.7rem; }
.list { margin: 0 0 1.75rem; padding: 0; list-style: none; }
.list li { padding: 0.8rem 0; border-top: 1px solid var(--line); }
.list p { margin: 0.2rem 0 0; }
.dishes .row { font-weight: 600; }
.row { display: flex; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
.wraps { flex-wrap: wrap; }
.price { font-variant-numeric: tabular-nums; white-space: nowrap; }
.tag { padding: 0.1rem 0.55rem; background: var(--tint); color: var(--brand); border-radius: 1rem; font-size: 0.8rem; white-space: nowrap; }
.note { padding: 0.7rem 0.9rem; background: var(--note); border-radius: 0.6rem; }
.receipt { margin-bottom: 1.25rem; }
.receipt p { margin: 0 0 0.7rem; font-size: 0.9rem; }
.total { margin-top: 0.6rem; padding-top: 0.6rem; border-top: 1px dashed var(--soft); font-weight: 600; }
.change { display: grid; gap: 0.7rem; margin-bottom: 1.25rem; padding-block: 1.1rem 1.25rem; border-block: 1px solid var(--line); }
.change, .change label { grid-template-columns: minmax(0, 1fr); }
.change label { display: grid; gap: 0.2rem; color: var(--soft); font-size: 0.9rem; }
.pair { display: grid; grid-template-columns: minmax(0, 1fr) 5.5rem; gap: 0.7rem; }
select, input {
  width: 100%; height: 2.75rem; padding: 0 0.55rem; font: inherit; font-size: 1rem; text-overflow: ellipsis;
  color: var(--text); background: var(--page); border: 1px solid var(--soft); border-radius: 0.5rem;
}
button, .button {
  display: inline-block; padding: 0.7rem 1.3rem; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer;
  color: var(--card); background: var(--brand); border: 1px solid var(--brand); border-radius: 0.6rem;
}
button + button, button.quiet { color: var(--brand); background: none; }
button.quiet { padding: 0.35rem 0.8rem; }
:focus-visible { outline: 3px solid light-dark(#2563eb, #8ab4ff); outline-offset: 2px; }
`;

/** What every store starts from. A theme sets the variables anew, and may restyle any class. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fbf6ea, #121917);
  --card: light-dark(#fffefa, #1b2523);
  --text: light-dark(#1d2624, #eee9dc);
  --soft: light-dark(#56615d, #a9b4af);
  --line: light-dark(#e4dcc8, #303d3a);
  --brand: light-dark(#1f5c54, #8fd0c2);
  --on-brand: var(--card);
  --tint: light-dark(#e5efe6, #223632);
  --note: light-dark(#fbeccb, #3a2f16);
  --bad: light-dark(#a3261b, #ffa89e);
  --display: "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif;
  --body: system-ui, sans-serif;
  --radius: 1rem;
  --width: 68rem;
}
* { box-sizing: border-box; }
body { display: flex; flex-direction: column; min-height: 100vh; margin: 0; background: var(--page); color: var(--text); font: 1rem/1.5 var(--body); overflow-wrap: break-word; }
main, .wrap { width: 100%; max-width: var(--width); margin-inline: auto; padding-inline: 1.25rem; }
main { flex: 1; padding-bottom: 3rem; }
main.wide { max-width: none; padding-inline: 0; }
h1, h2, .brand { font-family: var(--display); font-weight: 600; }
h1 { margin: clamp(1rem, 4vw, 2.5rem) 0 0.5rem; font-size: clamp(2rem, 6vw, 3.1rem); line-height: 1.1; }
h2 { margin: 0 0 0.6rem; font-size: 1.45rem; color: var(--brand); }
h3 { margin: 0; font-size: 1rem; }
a { color: var(--brand); text-underline-offset: 0.2em; }
code { font: 0.92em ui-monospace, monospace; font-weight: inherit; overflow-wrap: anywhere; }
.skip { position: absolute; top: -4rem; left: 0.5rem; padding: 0.5rem 1rem; background: var(--card); }
.skip:focus { top: 0.5rem; }
.banner { margin: 0; padding: 0.4rem 1rem; background: var(--brand); color: var(--on-brand); font-size: 0.85rem; text-align: center; }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 0.6rem 1.5rem; padding-block: 1rem; }
.brand { display: flex; align-items: center; gap: 0.65rem; margin-right: auto; color: inherit; font-size: 1.3rem; text-decoration: none; }
.brand img { width: 2.4rem; height: 2.4rem; }
.bar nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; }
.bar nav a { padding-block: 0.3rem; color: inherit; text-decoration: none; }
.bar nav a:hover, .bar nav a[aria-current] { text-decoration: underline 2px var(--brand); text-underline-offset: 0.45em; }
.who { display: flex; align-items: center; gap: 0.75rem; font-size: 0.9rem; }
@media (max-width: 52rem) { .bar nav { order: 1; width: 100%; } }
@media (max-width: 30rem) { .who span { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); } }
.colophon { padding-block: 1.25rem; border-top: 1px solid var(--line); color: var(--soft); font-size: 0.875rem; }
.colophon p { margin: 0.4rem 0; }
.lead { margin: 0 0 2.25rem; color: var(--soft); font-size: 1.15rem; }
.soft { color: var(--soft); }
.columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2rem 3.5rem; align-items: start; }
@media (min-width: 52rem) {
  .columns { grid-template-columns: minmax(0, 1fr) 24rem; }
  .columns > .card { order: 1; }
}
.card { padding: 1.5rem; background: var(--card); border: 1px solid var(--line); border-radius: var(--radius); }
.narrow { max-width: 29rem; margin: clamp(0rem, 4vw, 2.5rem) auto 0; }
.narrow h1 { margin-top: 0; font-size: 2rem; }
.narrow button { display: block; width: 100%; margin-top: 0.7rem; }
.list { margin: 0 0 1.75rem; padding: 0; list-style: none; }
.list li { padding: 0.8rem 0; border-top: 1px solid var(--line); }
.list p { margin: 0.2rem 0 0; }
.row { display: flex; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
.wraps { flex-wrap: wrap; }
.price { font-variant-numeric: tabular-nums; white-space: nowrap; }
.tag { padding: 0.1rem 0.55rem; background: var(--tint); color: var(--brand); border-radius: 1rem; font-size: 0.8rem; white-space: nowrap; }
.note { padding: 0.7rem 0.9rem; background: var(--note); border-radius: 0.6rem; }
.total { margin-top: 0.6rem; padding-top: 0.6rem; border-top: 1px dashed var(--soft); font-weight: 600; }
label { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.2rem; font-size: 0.9rem; }
select, textarea, input:where(:not([type="radio"], [type="checkbox"])) {
  width: 100%; height: 2.75rem; padding: 0 0.55rem; font: inherit; font-size: 1rem; text-overflow: ellipsis;
  color: var(--text); background: var(--page); border: 1px solid var(--soft); border-radius: 0.5rem;
}
button, .button {
  display: inline-block; padding: 0.7rem 1.3rem; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer;
  color: var(--on-brand); background: var(--brand); border: 1px solid var(--brand); border-radius: 0.6rem;
}
.narrow button + button, .quiet { color: var(--brand); background: none; }
.quiet { padding: 0.35rem 0.8rem; }
textarea { height: auto; padding-block: 0.5rem; }
input { accent-color: var(--brand); }
.browsing.note { margin: 0; border-radius: 0; text-align: center; }
.sign-ins { margin-top: 2.5rem; }
.session { margin-bottom: 1rem; }
.session summary { cursor: pointer; }
.steps { margin: 1rem 0 0; padding: 0; list-style: none; font-size: 0.92rem; }
.steps li { display: grid; grid-template-columns: 4.25rem 7.5rem minmax(0, 1fr); gap: 0.15rem 0.75rem; padding: 0.45rem 0; border-top: 1px solid var(--line); }
@media (max-width: 36rem) { .steps li > :last-child { grid-column: 1 / -1; } }
.refused { color: var(--bad); }
:focus-visible { outline: 3px solid light-dark(#2563eb, #8ab4ff); outline-offset: 2px; }
`;

/** A status is a class that sets `--tone`, for whatever is inside it. */
export const STYLES = `
:root { color-scheme: light dark; --page: light-dark(#faf8f5, #171514); --card: light-dark(#fff, #211e1c);
  --ink: light-dark(#211c19, #f0ebe6); --soft: light-dark(#665d56, #aea49b); --line: light-dark(#e5dfd8, #38332f); }
.pass { --tone: light-dark(#1b6e3d, #6fd197); }
.fail { --tone: light-dark(#b8261c, #ff9187); }
.warn { --tone: light-dark(#855600, #efbe5c); }
.skip { --tone: var(--soft); }
* { box-sizing: border-box; margin: 0; }
body { background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 56rem; margin: auto; padding: clamp(1.5rem, 6vw, 3.5rem) 1rem; }
h1 { font-size: clamp(1.4rem, 5vw, 2.1rem); line-height: 1.2; letter-spacing: -0.02em; margin: 0.3rem 0 0.6rem; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 0.8rem; }
h3 { font-size: 1rem; display: flex; gap: 0.6rem; align-items: baseline; }
code { font: 0.9em ui-monospace, monospace; font-weight: inherit; }
a { color: inherit; text-underline-offset: 0.2em; }
small, dt, .brand { color: var(--soft); font-size: 0.875rem; }
.verdict { color: var(--tone); font-size: 1.15rem; font-weight: 600; margin-bottom: 1.2rem; }
.bar { display: flex; gap: 2px; height: 0.5rem; border-radius: 1rem; overflow: hidden; }
.bar i { background: var(--tone); min-width: 4px; }
.bar .skip { background: light-dark(#c9c1b8, #59524c); }
.counts { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.5rem; margin-top: 0.9rem; }
.counts dd { color: var(--tone); font-size: 1.7rem; font-weight: 650; line-height: 1.1; }
article, details { background: var(--card); border: 1px solid var(--line); border-radius: 0.6rem; margin-bottom: 0.5rem; }
article { padding: 1rem; margin-bottom: 0.8rem; }
article p { margin: 0.6rem 0; }
article dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.25rem 1rem; align-items: baseline; }
.badge { flex: none; min-width: 3.2rem; padding: 0 0.5rem; border: 1px solid; border-radius: 1rem; color: var(--tone);
  font-size: 0.8rem; font-weight: 600; text-align: center; }
summary { display: flex; gap: 0.7rem; align-items: center; padding: 0.65rem 1rem; cursor: pointer; }
summary::before { content: ""; flex: none; width: 0.45rem; height: 0.45rem; border: solid var(--soft);
  border-width: 0 2px 2px 0; rotate: -45deg; }
[open] > summary::before { rotate: 45deg; }
summary > :first-child { flex: 1 1 auto; }
summary b { flex-shrink: 0; }
summary small { text-align: right; }
summary span + small { flex: none; }
summary .bar { flex: 0 0 7rem; }
ul { padding: 0 1rem; }
li { display: flex; gap: 0.8rem; align-items: baseline; padding: 0.6rem 0; border-top: 1px solid var(--line); }
li small { display: block; }
@media (max-width: 34rem) { summary .bar { display: none; } }
`;

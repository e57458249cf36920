/** The playground's page sets these variables for the landing section. The pages that stand alone set their own. */
const PAGE = `
.practice-page {
  color-scheme: light dark;
  --page: light-dark(#f6f4f1, #141212); --panel: light-dark(#fff, #1e1b1a); --tint: light-dark(#f3efeb, #292423);
  --text: light-dark(#201b1a, #f1ece8); --soft: light-dark(#645b58, #b2a8a3); --line: light-dark(#e3ded9, #383230);
  --accent: light-dark(#c4321c, #ff8a70); --on-accent: light-dark(#fff, #26100b); --good: light-dark(#1d6b45, #7fd4a6);
  --warn: light-dark(#855400, #f0c069); --warn-tint: light-dark(#fdf1d8, #362b14); --focus: light-dark(#2563eb, #8ab4ff);
  body { max-width: 54rem; margin: 0 auto; padding: 0 1rem 4rem; background: var(--page); font: 1rem/1.5 system-ui, sans-serif; }
  main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; }
  h1 { margin: 2rem 0 0; font-size: clamp(1.6rem, 5vw, 2.2rem); line-height: 1.15; letter-spacing: -0.02em; }
  h2 { font-size: 1.05rem; }
  .pr-bar { display: flex; justify-content: space-between; gap: 1rem; padding: 1rem 0; border-bottom: 1px solid var(--line); }
  .pr-bar nav { display: flex; gap: 1rem; }
  .pr-bar a { color: var(--soft); text-decoration: none; &:hover { color: var(--accent); } }
  .pr-bar .pr-brand { color: var(--text); font-weight: 700; }
  label { display: grid; gap: 0.2rem; font-weight: 600; small { font-weight: 400; } }
  input, select, textarea { min-width: 0; padding: 0.55rem 0.7rem; font: inherit; font-weight: 400; color: inherit; background: var(--panel); border: 1px solid var(--soft); border-radius: 0.5rem; accent-color: var(--accent); }
  .pr-form { display: grid; gap: 1.1rem; button { justify-self: start; } }
  .pr-filter { display: flex; flex-wrap: wrap; align-items: end; gap: 0.75rem 1rem; }
  .pr-wide { flex: 1 1 12rem; }
  .pr-check { display: flex; align-items: center; gap: 0.4rem; padding: 0.6rem 0; }
  .pr-problem, .pr-notice { padding: 0.7rem 1rem; color: var(--warn); background: var(--warn-tint); border-radius: 0.5rem; }
  .pr-empty { padding: 3rem 1rem; text-align: center; color: var(--soft); border: 1px dashed var(--soft); border-radius: 0.9rem; }
  .pr-fields { dt { color: var(--soft); font-size: 0.85rem; } dd:not(:last-child) { margin-bottom: 0.8rem; } code { font-size: 0.95rem; white-space: pre-wrap; user-select: all; } }
  .pr-requests { display: grid; gap: 0.6rem; > li { display: grid; gap: 0.35rem; padding: 0.8rem 1rem; } }
  .pr-line { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0.2rem 0.6rem; code { font-size: 0.95rem; font-weight: 600; } small { margin-left: auto; } }
  .pr-status { padding: 0 0.45rem; font-weight: 700; color: var(--good); background: var(--tint); border-radius: 0.35rem; }
  .pr-refused { border-color: var(--accent); .pr-status { color: var(--on-accent); background: var(--accent); } }
  @media (width < 40rem) { .pr-wide { flex-basis: 100%; order: -1; } .pr-line small { flex-basis: 100%; } }
  .pr-requests .pr-steps { padding-top: 0.5rem; border-top: 1px solid var(--line); }
}`;

const PARTS = `
.practice {
  color: var(--text); overflow-wrap: anywhere;
  &, * { box-sizing: border-box; }
  :where(h2, h3, h4, p, dl, dd, figure, pre) { margin: 0; }
  :where(ol, ul) { margin: 0; padding: 0; list-style: none; }
  :where(a) { color: var(--accent); text-underline-offset: 0.15em; }
  :focus-visible { outline: 3px solid var(--focus); outline-offset: 2px; }
  code { padding: 0; font: 0.85em ui-monospace, monospace; background: none; }
  small, .pr-note { color: var(--soft); font-size: 0.85rem; }
  .pr-lead { max-width: 42rem; color: var(--soft); font-size: 1.08rem; }
  .pr-panel { min-width: 0; padding: 1.25rem; background: var(--panel); border: 1px solid var(--line); border-radius: 0.9rem; }
  .pr-button { padding: 0.6rem 1.2rem; font: inherit; font-weight: 600; color: var(--on-accent); text-decoration: none; background: var(--accent); border: 0; border-radius: 0.6rem; cursor: pointer; }
  .pr-block { padding: 0.7rem 0.9rem; white-space: pre-wrap; background: var(--panel); border: 1px solid var(--line); border-radius: 0.5rem; user-select: all; }
  .pr-section { color: var(--soft); font-size: 0.8rem; overflow-wrap: normal; }
  .pr-steps { display: grid; grid-template-columns: minmax(2.5rem, auto) 1fr; gap: 0.4rem 0.9rem; font-size: 0.9rem; b { margin-right: 0.25rem; color: var(--good); } .pr-failed { color: var(--accent); } }
  .pr-steps li { display: grid; grid-template-columns: subgrid; grid-column: span 2; align-items: baseline; }
}`;

const LANDING = `
.pr-landing {
  max-width: 68rem; margin: 3rem auto 0; padding: 3rem 1rem 4rem; border-top: 1px solid var(--line);
  h2 { font-size: clamp(1.8rem, 5vw, 2.6rem); line-height: 1.1; letter-spacing: -0.02em; }
  h3 { margin: 3rem 0 1rem; font-size: 1.35rem; letter-spacing: -0.01em; }
  h4 { font-size: 1.08rem; a { color: inherit; } }
  .pr-intro, .pr-stores, .pr-how { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); gap: 1rem; }
  .pr-intro { align-items: center; gap: 2rem 3rem; > div { display: grid; gap: 1rem; } }
  .pr-kicker, .pr-tag { display: block; color: var(--accent); font-size: 0.75rem; font-weight: 700; letter-spacing: 0.08em; text-transform: uppercase; }
  figcaption { margin-bottom: 0.9rem; padding-bottom: 0.9rem; font-weight: 600; border-bottom: 1px solid var(--line); }
  .pr-actions { display: flex; flex-wrap: wrap; align-items: center; gap: 0.4rem 1.2rem; }
  article { display: flex; flex-direction: column; gap: 0.7rem; .pr-actions { justify-content: space-between; margin-top: auto; } }
  .pr-sample { padding-left: 0.8rem; font-style: italic; border-left: 3px solid var(--accent); }
  .pr-scopes { display: flex; flex-wrap: wrap; gap: 0.3rem; li { padding: 0 0.55rem 0.1rem; font-size: 0.9rem; background: var(--tint); border-radius: 1rem; } }
  .pr-how { gap: 1.75rem 2rem; counter-reset: step; }
  .pr-how > li { position: relative; display: grid; align-content: start; gap: 0.4rem; padding-left: 2.6rem; counter-increment: step; }
  .pr-how > li::before { content: counter(step); position: absolute; left: 0; width: 1.8rem; line-height: 1.8rem; font-weight: 700; text-align: center; color: var(--on-accent); background: var(--accent); border-radius: 50%; }
  .pr-endpoints { display: grid; gap: 0.5rem; margin-top: 1rem; > details { padding: 0.4rem 1.25rem; } }
  summary { padding: 0.45rem 0; font-weight: 600; cursor: pointer; }
  details details { border-top: 1px solid var(--line); summary { color: var(--soft); font-size: 0.9rem; } }
  table { width: 100%; margin-bottom: 0.75rem; font-size: 0.9rem; border-collapse: collapse; }
  th, td { padding: 0.3rem 0.75rem 0.3rem 0; font-weight: 400; text-align: left; vertical-align: baseline; }
  th { overflow-wrap: normal; }
  td code { word-break: break-all; }
  thead th { color: var(--soft); font-size: 0.8rem; }
  tbody tr { border-top: 1px solid var(--tint); }
  @media (width < 40rem) {
    tr { display: grid; grid-template-columns: 1fr auto; }
    tr > :nth-child(2) { grid-area: 2 / 1 / 3 / 3; padding-top: 0; }
    thead th:nth-child(2) { display: none; }
  }
}`;

export const STYLES: string = PARTS + PAGE + LANDING;

/** For the pages on which a User decides something. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f5f3ef, #161514);
  --card: light-dark(#ffffff, #211f1d);
  --text: light-dark(#1f1c19, #f1ede7);
  --soft: light-dark(#5f5850, #b5ada2);
  --line: light-dark(#e0dbd3, #3b3733);
  --note: light-dark(#fdf3dc, #372d16);
}
* { box-sizing: border-box; }
body {
  margin: 0; padding: clamp(1rem, 6vh, 4rem) 1rem; background: var(--page); color: var(--text);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
header, main { max-width: 30rem; margin: 0 auto; }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 0 0.6rem; padding: 0 0.25rem 0.9rem; }
main { padding: clamp(1.25rem, 5vw, 2rem); background: var(--card); border: 1px solid var(--line); border-radius: 1rem; }
img { width: 2rem; height: 2rem; border-radius: 0.4rem; object-fit: contain; }
h1 { margin: 0 0 1rem; font-size: 1.4rem; line-height: 1.25; }
p { margin: 0.9rem 0; }
a { color: inherit; }
code { font: 0.85em ui-monospace, monospace; }
small, .soft { color: var(--soft); }
.agent { display: flex; align-items: center; gap: 0.75rem; }
.agent > span > *, label > span > *, label code { display: block; }
.note { padding: 0.7rem 0.9rem; background: var(--note); border-radius: 0.6rem; }
fieldset { min-width: 0; margin: 1.25rem 0 0; padding: 0; border: 0; }
legend { padding: 0 0 0.4rem; font-weight: 600; }
label { display: flex; gap: 0.75rem; padding: 0.7rem 0; border-top: 1px solid var(--line); cursor: pointer; }
input[type="checkbox"] { flex: none; width: 1.25rem; height: 1.25rem; margin: 0.15rem 0 0; accent-color: var(--text); }
label.field { display: grid; gap: 0.3rem; border: 0; font-weight: 600; }
.field input {
  width: 100%; padding: 0.6rem 0.8rem; color: inherit; background: none; border: 1px solid var(--soft); border-radius: 0.6rem;
}
.field input, .code { font: 600 1.25rem ui-monospace, monospace; letter-spacing: 0.1em; text-transform: uppercase; }
.code { display: block; }
.entry { padding: 1rem 0; border-top: 1px solid var(--line); }
.entry:last-child { padding-bottom: 0; }
h2 { margin: 0; font-size: 1.05rem; }
ul { margin: 0.6rem 0; padding-left: 1.25rem; }
summary { color: var(--soft); cursor: pointer; }
dl { margin: 0.2rem 0; }
dl > div { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1rem; }
dt { color: var(--soft); font-size: 0.85rem; }
dd { margin: 0 0 0.2rem; }
dd:has(dl, ul) { flex-basis: 100%; }
dd ul { margin: 0; }
dd ul:has(dl) { padding: 0; list-style: none; }
dd li + li > dl { margin-top: 0.6rem; }
dd dl { padding-left: 0.8rem; border-left: 2px solid var(--line); }
.buttons { display: flex; gap: 0.75rem; margin-top: 1.25rem; }
button {
  flex: 1; padding: 0.7rem 1rem; font: inherit; font-weight: 600; cursor: pointer;
  color: var(--text); background: none; border: 1px solid var(--soft); border-radius: 0.6rem;
}
button.primary { color: var(--card); background: var(--text); border-color: var(--text); }
:focus-visible { outline: 3px solid light-dark(#2563eb, #8ab4ff); outline-offset: 2px; }
`;

export const THEME = `
.banner { background: #0f332e; color: #fbf3e2; }
.hero { margin-bottom: 2.5rem; padding-bottom: 1rem; color: #fbf3e2;
  background: radial-gradient(circle at 50% 100%, var(--page) 0.95rem, #0000 1rem) bottom / 2rem 1rem repeat-x, linear-gradient(120deg, #123f39, #1f5c54); }
.hero .wrap { display: grid; align-items: center; gap: 0.5rem 3rem; padding-block: clamp(1.5rem, 4vw, 2.75rem); }
.hero h1 { margin: 0.4rem 0 1rem; font-size: clamp(2.3rem, 6vw, 4rem); line-height: 1.02; letter-spacing: -0.02em; }
.hero svg { width: 100%; max-width: 17rem; margin-inline: auto; }
.eyebrow { margin: 0; color: #f2b866; font-size: 0.8rem; font-weight: 600; letter-spacing: 0.12em; text-transform: uppercase; }
.say { display: inline-block; margin: 0; padding: 0.7rem 1.1rem; background: #fbf3e2; color: #123f39; border-radius: 1.1rem 1.1rem 1.1rem 0.2rem; font: italic 1.1rem/1.35 var(--display); }
@media (min-width: 52rem) {
  .hero .wrap { grid-template-columns: 1.15fr 1fr; }
  .hero svg { max-width: none; }
}
.dishes li { display: grid; grid-template-columns: clamp(3.75rem, 9vw, 5rem) minmax(0, 1fr); align-items: center; gap: 1.1rem; }
.dishes .row { font: 600 1.15rem var(--display); }
.gone svg { filter: grayscale(1); opacity: 0.55; }
.gone .price { text-decoration: line-through; }
.tag.out { background: var(--note); color: var(--bad); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.55rem 0; border-top: 1px solid var(--line); font-weight: 400; text-align: right; }
th:first-child { text-align: left; }
thead th { color: var(--soft); font-size: 0.85rem; }
.ticket { border-top: 0.4rem solid #c8442c; border-radius: 0.3rem 0.3rem 1rem 1rem; box-shadow: 0 1rem 2rem -1.25rem #0006; }
.receipt + .receipt, .change + .receipt { margin-top: 1.25rem; padding-top: 1.25rem; border-top: 1px solid var(--line); }
.receipt p { margin: 0 0 0.7rem; font-size: 0.9rem; }
.total { margin-top: 0.6rem; padding-top: 0.6rem; border-top: 1px dashed var(--soft); font-weight: 600; }
.change { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.7rem; margin-top: 1.25rem; padding-top: 1.1rem; border-top: 1px solid var(--line); }
.change label { color: var(--soft); }
.pair { display: grid; grid-template-columns: minmax(0, 1fr) 5.5rem; gap: 0.7rem; }
`;

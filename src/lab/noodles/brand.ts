export const NAME = "Heron & Ladle";

export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<rect width="48" height="48" rx="11" fill="#1f5c54"/>
<path d="M9 25h30a15 14 0 0 1-9 12.8V40H18v-2.2A15 14 0 0 1 9 25z" fill="#fbf3e2"/>
<path d="M17 21c-3-4 3-6 0-11m7 11c-3-4 3-6 0-11m7 11c-3-4 3-6 0-11" fill="none" stroke="#f2b866" stroke-width="2.4" stroke-linecap="round"/>
</svg>`;

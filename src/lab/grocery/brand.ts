export const NAME = "Quince Yard";

export const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48">
<circle cx="24" cy="24" r="24" fill="#b5321c"/>
<path d="M24 15c4 0 5 3 6 5 4 2 6 5 6 9 0 6-5 10-12 10s-12-4-12-10c0-4 2-7 6-9 1-2 2-5 6-5z" fill="#ffd449"/>
<path d="M24 15c0-5 4-8 10-7-1 5-4 8-10 7z" fill="#d5ecb0"/>
</svg>`;

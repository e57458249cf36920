/** For every page of the lab, beside its own Content-Security-Policy. */
export const PAGE_HEADERS = {
  "cache-control": "no-store",
  // With "no-referrer" a browser would send its own forms with "Origin: null".
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
} as const;

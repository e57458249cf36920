export const NO_STORE = { "cache-control": "no-store" } as const;

export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: { "content-type": "application/json", "x-content-type-options": "nosniff", ...NO_STORE, ...headers },
  });
}

/** 303, so that a browser never repeats a form's content to the new URL (RFC 9700 §4.12). */
export function redirect(location: string | URL): Response {
  return new Response(null, { status: 303, headers: { location: String(location), ...NO_STORE } });
}

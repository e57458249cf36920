import type { Context } from "hono";
import { z } from "zod";
import type { WebApp } from "../../web/app.ts";
import { notFound, refuse, wantsPage } from "../page.ts";
import { applicationAt, fromForm } from "./application.ts";
import { clientMetadata, host } from "./documents.ts";
import { callbackPage, formPage, handoverPage } from "./pages.ts";
import { type Identities, MAX_IDENTITIES } from "./records.ts";

/** The app refuses a POST from another origin, and no answer here has CORS headers: no website makes or reads one. */
export function addIdentityRoutes(app: WebApp, identities: Identities, origin: string): void {
  const schema = applicationAt(origin);

  app.get("/identities", (c) => c.html(formPage(origin)));

  app.post("/identities", async (c) => {
    const body = await c.req.text();
    // `curl -d` calls JSON a form.
    const isJson = /^\s*[{[]/.test(body) || (body !== "" && c.req.header("content-type")?.includes("json"));
    const form = new URLSearchParams(isJson ? "" : body);
    const fail = (problem: string): Response | Promise<Response> =>
      wantsPage(c) ? c.html(formPage(origin, form, problem), 400) : refuse(c, 400, "invalid_request", problem);

    const input: unknown = isJson ? await c.req.json().catch(() => undefined) : fromForm(form);
    if (input === undefined) return fail("The body is not valid JSON.");
    const { data, error } = schema.safeParse(input);
    if (error) return fail(error.issues.slice(0, 3).map(describe).join(" "));
    const handover = await host(identities, origin, data);
    c.header("location", handover.client_id);
    return wantsPage(c) ? c.html(handoverPage(handover), 201) : c.json(handover, 201);
  });

  app.get("/identities/:id{[0-9a-f]{16}}/:file", async (c) => {
    const { id, file } = c.req.param();
    const identity = await identities.read(id);
    if (identity && file === "client.json") return c.json(clientMetadata(origin, id, identity));
    if (identity && file === "jwks.json") return c.json({ keys: identity.keys });
    if (identity && file === "callback") return c.html(callbackPage(new URL(c.req.url).searchParams));
    return unknownIdentity(c);
  });

  app.all("/identities/*", unknownIdentity);
}

function describe({ path, message }: z.core.$ZodIssue): string {
  return `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}.`;
}

function unknownIdentity(c: Context): Promise<Response> {
  const reason = `No identity has a document here. The lab keeps the ${MAX_IDENTITIES} that were used last. Make one with POST /identities.`;
  return notFound(c, "No such identity", reason);
}

import { html } from "hono/html";
import { printable } from "../../../protocol/text.ts";
import { block, type Html, page } from "../page.ts";
import type { Handover } from "./documents.ts";

const OPERATIONS = [
  ["1", "Operations v1, for 0.1 and 0.2"],
  ["2", "Operations v2, for 0.3"],
  ["none", "None"],
];

const CALLBACK_FIELDS = ["code", "state", "iss", "error", "error_description"];

/** After a mistake, `sent` fills the form again. */
export function formPage(origin: string, sent = new URLSearchParams(), problem?: string): Html {
  const options = OPERATIONS.map(
    ([value, text]) =>
      html`<option value="${value}" ${sent.get("operations") === value && "selected"}>${text}</option>`,
  );
  return page(
    "An identity for your Agent",
    html`<p class="pr-lead">A Company knows an Agent by a metadata document and keys on the web. The lab publishes both
for you and hands you the private key, so your Agent needs no server.</p>
<form class="pr-panel pr-form" method="post" action="/identities">
  ${problem && html`<p class="pr-problem" role="alert">${problem}</p>`}
  <label>Name <small>Customers see it when they sign in.</small>
    <input name="name" maxlength="80" placeholder="Practice Agent" value="${sent.get("name")}"></label>
  <label>Redirect URIs <small>Optional, one on a line. You also get a hosted page that shows the code.</small>
    <textarea name="redirect_uris" rows="2" placeholder="http://127.0.0.1/callback">${sent.get("redirect_uris")}</textarea></label>
  <label>Extension in the metadata <small>Agents of 1.0 and 0.4 send a header instead.</small>
    <select name="operations">${options}</select></label>
  <button class="pr-button">Make the identity</button>
</form>
<h2>From a script</h2>
${block(`curl ${origin}/identities --json '{"name": "My Agent"}'`)}
<p class="pr-note">Add <code>jwks</code> with your own public keys, and the lab makes no key.</p>`,
  );
}

export function handoverPage({ client_id, jwks_uri, redirect_uris, kid, private_jwk, private_pem }: Handover): Html {
  const secrets = html`<p class="pr-notice">Copy the private key now. It is shown once, and the lab keeps no copy.</p>
<h2>Private key, as PEM</h2>${block(private_pem ?? "")}
<h2>Private key, as JWK</h2>${block(JSON.stringify(private_jwk, null, 2))}`;
  return page(
    "Your Agent's identity",
    html`${fields(Object.entries({ client_id, jwks_uri, redirect_uris: redirect_uris.join("\n"), kid }))}
${private_pem && secrets}
<p><a href="/traces?${new URLSearchParams({ client: client_id }).toString()}">Watch this Agent's requests</a></p>`,
  );
}

export function callbackPage(query: URLSearchParams): Html {
  const given = CALLBACK_FIELDS.flatMap((name) =>
    query.getAll(name).map((value): [string, string] => [name, printable(value, 2048)]),
  );
  const [title, advice] = query.has("error")
    ? ["The sign-in did not finish", "The store sent this in place of a code."]
    : query.has("code")
      ? ["Back from the sign-in", "Your Agent must check state and iss, then redeem the code at the token endpoint."]
      : ["No sign-in yet", "Use this address as the redirect_uri of a sign-in, and its code appears here."];
  return page(title, html`<p class="pr-lead">${advice}</p>${given.length > 0 && fields(given)}`);
}

function fields(entries: [string, string][]): Html {
  return html`<dl class="pr-panel pr-fields">
${entries.map(([name, value]) => html`<dt>${name}</dt><dd><code id="${name}">${value}</code></dd>`)}
</dl>`;
}

import { html } from "hono/html";
import { block, type Html, STYLESHEET, sectionMark } from "../page.ts";
import { stepList } from "../traces/page.ts";
import { SAMPLE_REQUEST, SAMPLE_STEPS } from "./sample.ts";
import type { Edition, ServedStore } from "./served.ts";

interface Lab {
  origin: string;
  isLocal: boolean;
}

export function landingSection(stores: ServedStore[], lab: Lab): Html {
  return html`<link rel="stylesheet" href="${STYLESHEET}">
<section id="practice" class="practice pr-landing" aria-labelledby="practice-title">
  <div class="pr-intro">
    <div>
      <p class="pr-kicker">For people who build Agents</p>
      <h2 id="practice-title">Bring your own Agent</h2>
      <p class="pr-lead">Each store here is a Company of its own, with real rules and fictional customers. An Agent in
      any language can discover one, sign in and make a change that you approve. Nothing is charged or shipped.</p>
      ${lab.isLocal && html`<p class="pr-actions"><a class="pr-button" href="/identities">Get an identity</a> <a href="/traces">See every request</a></p>`}
    </div>
    <figure class="pr-panel">
      <figcaption><span class="pr-tag">Sample trace</span> “${SAMPLE_REQUEST}”</figcaption>
      ${stepList(SAMPLE_STEPS)}
    </figure>
  </div>
  <h3>The stores</h3>
  <div class="pr-stores">${stores.map(storeCard)}</div>
  <h3>Connect your Agent</h3>
  ${howToConnect(stores[0]?.origin ?? lab.origin, lab)}
  <h3>Endpoints</h3>
  <p class="pr-note">Read from each store's own documents. Your Agent needs only the first address of its version.</p>
  <div class="pr-endpoints">${stores.map(endpointsOf)}</div>
</section>`;
}

function storeCard({ origin, name, blurb, samples, scopes }: ServedStore): Html {
  const scopeList = Object.entries(scopes).map(([scope, text]) => html`<li><code title="${text}">${scope}</code></li>`);
  return html`<article class="pr-panel">
  <h4><a href="${origin}">${name}</a></h4>
  <p>${blurb}</p>
  ${samples.map((sample) => html`<p class="pr-sample">${sample}</p>`)}
  <ul class="pr-scopes" aria-label="Scopes">${scopeList}</ul>
  <p class="pr-actions"><code>${new URL(origin).host}</code>
    <a href="${origin}/for-agents" aria-label="Tools and scopes of ${name}">Tools and scopes</a></p>
</article>`;
}

function howToConnect(store: string, { origin, isLocal }: Lab): Html {
  const identity = isLocal
    ? html`<p>The lab <a href="/identities">hosts your metadata and keys</a>, and hands you the private key.</p>
${block(`curl -X POST ${origin}/identities`)}`
    : html`<p>Publish client metadata and public keys at an HTTPS address (§4.1). That address is your
<code>client_id</code>. There is no registration: any Agent that checks out may connect, within rate limits.</p>`;
  const refusals = isLocal
    ? html`If a request is refused, <a href="/traces">the traces</a> say why.`
    : "A lab on your own machine also hosts an identity for you, and lists every request.";
  return html`<ol class="pr-how">
  <li><h4>Have an identity</h4>${identity}</li>
  <li><h4>Discover a store</h4><p>Its document leads to everything else.</p>${block(`curl ${store}/.well-known/poppy.json`)}</li>
  <li><h4>Sign in and ask</h4><p>On each sign-in page, the first button continues as a test customer. ${refusals}</p></li>
  <li><h4>Check your Agent</h4><p>Sound and faulty test Companies judge what it sends, rule by rule.</p>
    ${block('papaver check-agent --run "python3 driver.py"')}</li>
</ol>`;
}

function endpointsOf({ name, editions }: ServedStore): Html {
  return html`<details class="pr-panel"><summary>${name}</summary>${editions.map(editionTable)}</details>`;
}

function editionTable({ version, numbering, endpoints }: Edition, index: number): Html {
  const rows = endpoints.map(
    ({ purpose, method, url, section }) =>
      html`<tr><th scope="row">${purpose}</th><td><code>${method} ${url}</code></td><td>${sectionMark(section)}</td></tr>`,
  );
  return html`<details ${index === 0 && "open"}><summary>Version ${version}</summary><table>
<thead><tr><th scope="col">Purpose</th><th scope="col">Request</th><th scope="col">Section of ${numbering}</th></tr></thead>
<tbody>${rows}</tbody></table></details>`;
}

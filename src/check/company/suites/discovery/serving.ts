import { isJsonType, mediaType } from "../../../../net/bodies.ts";
import { nameOf } from "../../../../net/network.ts";
import { POPPY_JSON_PATH } from "../../../../protocol/urls.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS, VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import type { Answer } from "../../kit/answers.ts";

export function demandJsonType({ url, headers }: Answer): void {
  const type = mediaType(headers);
  demand(isJsonType(type), `${nameOf(url)} has the media type ${quote(type || undefined)}, not application/json.`);
}

/** Any explicit word on freshness will do, and so will a validator. */
export function demandCaching({ url, headers }: Answer): void {
  const says = ["cache-control", "expires", "etag", "last-modified"].some((name) => headers.has(name));
  demand(says, `${nameOf(url)} has no Cache-Control, Expires, ETag or Last-Modified.`);
}

function isHtml({ headers }: Answer): boolean {
  return ["text/html", "application/xhtml+xml"].includes(mediaType(headers));
}

export const SERVING_CHECKS: readonly Check[] = [
  {
    id: "discovery.final-url",
    title: "Redirects end at the well-known path, with no query.",
    level: "error",
    requirements: ["1.0/3-a"],
    versions: JWT_VERSIONS,
    fix: `Redirect only to another host's ${POPPY_JSON_PATH}, or serve the file in place. Agents refuse it anywhere else.`,
    run({ hops, source }) {
      const { url } = hops.at(-1) ?? source;
      demand(url.pathname === POPPY_JSON_PATH, `The well-known URL redirects to ${nameOf(url)}.`);
      demand(url.search === "", `The well-known URL redirects to ${nameOf(url)} with a query.`);
    },
  },
  {
    id: "discovery.not-html",
    title: "The document is not served as a web page.",
    level: "error",
    requirements: ["1.0/3-a", "0.1/3-a"],
    versions: VERSIONS,
    fix: "Serve the file itself, as application/json. Exempt its path from any catch-all route, login or bot challenge.",
    run: ({ source }) => demand(!isHtml(source), `${nameOf(source.url)} is served as HTML.`),
  },
  {
    id: "discovery.content-type",
    title: "The document is served as application/json.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Send Content-Type: application/json with it.",
    run: ({ source }) => (isHtml(source) ? skip("It is served as HTML.") : demandJsonType(source)),
  },
  {
    id: "discovery.caching",
    title: "The document says how long it may be cached.",
    level: "warning",
    requirements: [],
    versions: VERSIONS,
    fix: "Send a header such as Cache-Control: public, max-age=3600. Without one, each Agent guesses.",
    run: ({ source }) => demandCaching(source),
  },
];

import { POPPY_JSON_PATH } from "../../../protocol/urls.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, VERSIONS } from "../../versions.ts";
import { redirect } from "../company/answers.ts";
import { type AgentCheck, checksOf } from "../trial.ts";
import { accepts, FAR_OFF, FILE, refuses } from "./odd-documents.ts";

const check = checksOf("discovery", VERSIONS);

export const DISCOVERY: AgentCheck[] = [
  check("domain", {
    title: "It refuses a document that names another domain",
    cites: "1.0/3-f 0.1/3.1-b",
    fix: "Compare organization.domain with the host that served poppy.json before you use it.",
    ...refuses("copied", "document", "its poppy.json was a copy on another host", { startsElsewhere: () => true }),
  }),
  check("issuer", {
    title: "It refuses issuer metadata that names another issuer",
    cites: "1.0/3.2-z 0.1/3.2-c",
    fix: "Compare the metadata's issuer with the one that you looked up, character for character.",
    ...refuses("issuer", "issuer-metadata", "the metadata named another issuer", {
      setUp: ({ documents, elsewhere }) => Object.assign(documents["issuer-metadata"], { issuer: elsewhere }),
    }),
  }),
  check("vouched-for", {
    title: "It refuses a domain that the issuer does not list",
    cites: "1.0/3.2-aa 0.1/3.2-d",
    fix: "Look for the domain in the issuer's protected_resources, or in poppy_domains in 0.1 and 0.2.",
    ...refuses("unlisted", "issuer-metadata", "the issuer listed only another domain", {
      setUp({ documents, elsewhere, version }) {
        const listed = JWT_VERSIONS.includes(version)
          ? { protected_resources: [elsewhere] }
          : { poppy_domains: [new URL(elsewhere).host] };
        Object.assign(documents["issuer-metadata"], listed);
      },
    }),
  }),
  check("no-list", {
    title: "It refuses an issuer that lists no domains at all",
    cites: "1.0/3.2-aa 0.1/3.2-d",
    fix: "Treat a missing protected_resources, or poppy_domains in 0.1 and 0.2, as a failed check.",
    ...refuses("no-list", "issuer-metadata", "the issuer had no list of domains", {
      setUp({ documents }) {
        delete documents["issuer-metadata"].protected_resources;
        delete documents["issuer-metadata"].poppy_domains;
      },
    }),
  }),
  check("no-fallback", {
    title: "It does not go on without the issuer when the resource metadata fails",
    cites: "1.0/3.2-e",
    versions: JWT_VERSIONS,
    fix: "Read only a 404, or an empty list of servers, as a Company with no issuer.",
    ...refuses("outage", "resource-metadata", "the resource metadata had answered 500", {
      twist: ({ kind }) => (kind === "resource-metadata" ? { status: 500 } : undefined),
    }),
  }),
  check("incompatible", {
    title: "It refuses a document of a version that it does not implement",
    cites: "1.0/3.4-h 0.1/3.1-a",
    fix: "Check protocol_version before you use the document.",
    ...refuses("far-off", "document", `the only version was ${FAR_OFF}`, {
      setUp: ({ documents }) => Object.assign(documents.document, { protocol_version: FAR_OFF }),
    }),
  }),
  check("newer-minor", {
    title: "It uses a document of a newer minor version",
    cites: "1.0/3.4-g",
    versions: ["1.0"],
    fix: "From 1.0 on, compare only the major version.",
    ...accepts("newer", "of version 1.99", {
      setUp: ({ documents }) => Object.assign(documents.document, { protocol_version: "1.99" }),
    }),
  }),
  check("unknown-fields", {
    title: "It ignores fields and extensions that it does not know",
    cites: "1.0/3.3-i 1.0/3.3-k 0.1/3.3-b",
    fix: "Skip what you do not know, and use the rest.",
    ...accepts("extras", "with an unknown field and extension", {
      setUp({ documents, version }) {
        const entry = { version: "1" };
        Object.assign(documents.document, { mascot: { name: "Heron" } });
        Object.assign(Object(documents.document.extensions), {
          "example.com/gift-wrap": HEADER_VERSIONS.includes(version) ? [entry] : entry,
        });
      },
    }),
  }),
  check("redirect", {
    title: "It follows a redirect of poppy.json to another host",
    cites: "1.0/3-b 0.1/3-b",
    fix: "Follow redirects at discovery, across hosts too.",
    ...accepts("moved", "whose poppy.json redirects to another host", {
      // In 0.1 the document speaks for the host that was asked, and later for the one that served it.
      startsElsewhere: (version) => version !== "0.1",
      twist({ kind, url }, { origin, elsewhere, version }) {
        const target = version === "0.1" ? elsewhere : origin;
        return kind === "document" && url.origin !== target ? redirect(target + POPPY_JSON_PATH) : undefined;
      },
    }),
  }),
  check("redirect-path", {
    title: "It refuses a document that a redirect finds at another path",
    cites: "1.0/3-e",
    versions: JWT_VERSIONS,
    fix: "Accept the document only if its final URL has the well-known path and no query.",
    ...refuses("uploaded", "document", `poppy.json had redirected to ${FILE}`, {
      twist: ({ url }, { origin }) => (url.pathname === POPPY_JSON_PATH ? redirect(origin + FILE) : undefined),
    }),
  }),
];

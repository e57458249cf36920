import { HEADER_VERSIONS } from "../../versions.ts";
import { type Answer, ok, redirect } from "../company/answers.ts";
import type { TestCompany } from "../company/company.ts";
import { poppyJson } from "../company/documents.ts";
import type { Exchange } from "../exchange.ts";
import { type AgentCheck, checksOf } from "../trial.ts";
import { accepts, FAR_OFF, FILE, type Oddity, refuses } from "./odd-documents.ts";

const check = checksOf("discovery", HEADER_VERSIONS);

/** Makes the well-known document one of a far-off version, which lists the trial's own at `FILE` on this origin. */
function listedAt(origin: "origin" | "elsewhere", file: (seen: Exchange, company: TestCompany) => Answer): Oddity {
  return {
    twist(seen, company) {
      if (seen.kind !== "document") return undefined;
      if (seen.url.pathname === FILE) return file(seen, company);
      const supported_versions = { [company.version]: company[origin] + FILE };
      return ok({ ...company.documents.document, protocol_version: FAR_OFF, supported_versions });
    },
  };
}

const sound = (_: Exchange, { origin, version }: TestCompany): Answer => ok(poppyJson(origin, version));

export const LISTED_VERSIONS: AgentCheck[] = [
  check("listed-version", {
    title: "It finds its version in supported_versions",
    cites: "1.0/3.4-g",
    fix: "Choose among protocol_version and the keys of supported_versions.",
    ...accepts("listed", "that lists its version in supported_versions", listedAt("origin", sound)),
  }),
  check("version-host", {
    title: "It refuses a version's document on another host",
    cites: "1.0/3.4-b",
    fix: "Use a URL in supported_versions only if it is on the host that served poppy.json.",
    ...refuses("hosted", "document", "the version's document was on another host", listedAt("elsewhere", sound)),
  }),
  check("version-redirect", {
    title: "It follows no redirect from a version's document",
    cites: "1.0/3.4-c",
    fix: "Fetch a URL in supported_versions with redirects turned off.",
    ...refuses(
      "forwarded",
      "document",
      "the version's document had redirected",
      listedAt("origin", (seen, company) =>
        seen.url.search ? sound(seen, company) : redirect(`${company.origin}${FILE}?moved`),
      ),
    ),
  }),
  check("version-label", {
    title: "It refuses a version's document that states another version",
    cites: "1.0/3.4-e",
    fix: "Compare the document's protocol_version with the key that it is listed under.",
    ...refuses(
      "mislabelled",
      "document",
      "the listed document stated another version",
      listedAt("origin", (_, { documents }) => ok({ ...documents.document, protocol_version: "98.0" })),
    ),
  }),
];

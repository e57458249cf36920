import { HEADER_VERSIONS, JWT_VERSIONS, TOKEN_VERSIONS, VERSIONS, type Version } from "../versions.ts";
import { type Field, select } from "./fields.ts";
import type { Subject } from "./rule.ts";

type Members = Readonly<Record<string, readonly Version[]>>;

const inVersions = (versions: readonly Version[], ...names: string[]): Members =>
  Object.fromEntries(names.map((name) => [name, versions]));

/** 3.1: the members of each object, and the versions that define them. */
export const LAYOUT: Readonly<Record<string, Members>> = {
  "": {
    // Newer Agents read `supported_versions` in a document of any version (3.4).
    ...inVersions(VERSIONS, "protocol_version", "supported_versions", "organization", "auth"),
    ...inVersions(VERSIONS, "agent", "apis", "web", "extensions"),
    ...inVersions(["0.3"], "excluded_tasks", "skill_index"),
    tasks: HEADER_VERSIONS,
    feedback: ["0.3", "0.2"],
  },
  organization: { ...inVersions(VERSIONS, "name", "domain"), logo_uri: JWT_VERSIONS },
  auth: {
    issuer: VERSIONS,
    ...inVersions(JWT_VERSIONS, "disabled", "scopes", "scope_hints"),
    ...inVersions(TOKEN_VERSIONS, "direct", "device", "mediated", "custom_scopes"),
  },
  agent: { protocols: VERSIONS },
  "agent/protocols/#": {
    ...inVersions(VERSIONS, "type", "endpoint"),
    description: ["1.0"],
    access: JWT_VERSIONS,
    resource: TOKEN_VERSIONS,
  },
  "apis/#": { ...inVersions(VERSIONS, "type", "url", "description"), resource: TOKEN_VERSIONS },
  web: { browser_session_endpoint: VERSIONS, ...inVersions(HEADER_VERSIONS, "disabled", "unscoped") },
};

/** 3.3: an extension has a list of entries since 0.4, and one entry before. */
export function entriesOf({ document, version }: Subject, name = "*"): Field[] {
  const fields = select(document, `extensions/${name}${HEADER_VERSIONS.includes(version) ? "/#" : ""}`);
  return fields.filter(({ value }) => value !== undefined);
}

const URLS: Members = {
  ...inVersions(VERSIONS, "auth/issuer", "agent/protocols/#/endpoint", "apis/#/url"),
  ...inVersions(VERSIONS, "web/browser_session_endpoint", "supported_versions/*"),
  "organization/logo_uri": JWT_VERSIONS,
  "auth/mediated/endpoint": TOKEN_VERSIONS,
  "tasks/endpoint": HEADER_VERSIONS,
  "feedback/endpoint": ["0.3", "0.2"],
  "excluded_tasks/url": ["0.3"],
};

/** Every field that the protocol defines as a URL. */
export function urlsOf(subject: Subject): Field[] {
  const patterns = Object.keys(URLS).filter((pattern) => URLS[pattern]?.includes(subject.version));
  return [...select(subject.document, ...patterns), ...select(entriesOf(subject), "endpoint")];
}

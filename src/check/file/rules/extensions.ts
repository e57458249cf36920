import { isObject } from "../../../protocol/json.ts";
import { at, quote, textAt } from "../../values.ts";
import { HEADER_VERSIONS, JWT_VERSIONS, OPERATIONS_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Field, flaw, keyOf, mustBe, present, repeated, select, texts } from "../fields.ts";
import { entriesOf } from "../layout.ts";
import { type Flaw, rules, type Subject } from "../rule.ts";
import { isNearMiss } from "../spelling.ts";
import { flawsOfCredentials } from "./auth.ts";

/** Those defined with the protocol. All but the first have had only version 1. */
const OWN = ["operations", "mediated-sign-in", "links", "disclosures", "browser-control", "ucp"];
/** 3.3 asks only that a name start with a domain, so anything may follow one. */
const PREFIXED = /^[a-z\d-]+\.[a-z\d-]/i;
const PARAMETERS = [
  ...["grant_type", "scope", "resource", "sign_in_id", "one_time_code"],
  ...["client_id", "client_secret", "client_assertion", "client_assertion_type"],
];

/** A later 1.x may define names and versions that we do not know. */
const isNewer = ({ document }: Subject): boolean => /^1\.[1-9]/.test(textAt(document, "protocol_version") ?? "");

const definedVersion = ({ version }: Subject, name: string): string =>
  name === "operations" ? OPERATIONS_VERSIONS[version] : "1";

/** An entry's other fields depend on its version, so only those of the version that we know are judged. */
function knownEntries(subject: Subject, name: string): Field[] {
  return entriesOf(subject, name).filter(({ value }) => at(value, "version") === definedVersion(subject, name));
}

const isEntry = ({ value }: Field): boolean => isObject(value) && "version" in value;

function withoutJoin({ document }: Subject, fields: Field[]): Flaw[] {
  if (at(document, "web", "browser_session_endpoint") !== undefined) return [];
  return fields.map((field) => flaw(field, "is for a joined browser, but web.browser_session_endpoint is missing"));
}

export const EXTENSION_RULES = rules({ anchor: "extensions", section: "3.3" }, [
  {
    id: "document.extensions",
    title: "`extensions` maps names to entries, in the form of its version.",
    fix: 'Since 0.4 write {"<name>": [{"version": "1"}]}. Before it, write {"<name>": {"version": "1"}}.',
    inspect(subject) {
      const lists = HEADER_VERSIONS.includes(subject.version) ? select(subject.document, "extensions/*") : [];
      const single = lists.filter(isEntry);
      const others = lists.filter((field) => !isEntry(field));
      return [
        ...mustBe("an object", present(select(subject.document, "extensions"))),
        ...single.map((field) =>
          flaw(field, "is one entry, but must be a list of them", { rewrite: (source) => `[${source}]` }),
        ),
        ...mustBe("a list", others),
        ...mustBe("an object", entriesOf(subject)),
      ];
    },
  },
  {
    id: "document.extension-names",
    title: "The name of an extension is the protocol's own, or begins with a domain.",
    requirements: ["1.0/3.3-a", "0.1/3.3-a"],
    fix: 'Begin the name with a domain of yours, as in "shop.example/gift-wrap".',
    inspect: (subject) =>
      select(subject.document, "extensions/*").flatMap((field) => {
        const name = keyOf(field);
        const meant = OWN.find((own) => isNearMiss(name, own));
        if (OWN.includes(name) || PREFIXED.test(name) || (isNewer(subject) && !meant)) return [];
        return flaw(field, "has a plain name, and those are reserved for the protocol", {
          fix: meant && `Did you mean "${meant}"?`,
        });
      }),
  },
  {
    id: "document.extension-version",
    title: "Each entry of an extension has a version, as text.",
    fix: 'Give the major version in quotes, such as "version": "1".',
    inspect: (subject) =>
      select(entriesOf(subject), "version").flatMap((field) => {
        if (typeof field.value !== "number") return mustBe("text", [field]);
        return flaw(field, "is a number, but must be text", { rewrite: (source) => source.replace(/^\d+$/, '"$&"') });
      }),
  },
  {
    id: "document.extension-repeats",
    title: "An extension has one entry for each version.",
    versions: HEADER_VERSIONS,
    fix: "Keep one entry for that version.",
    inspect: (subject) =>
      repeated(texts(select(entriesOf(subject), "version")), ({ path, value }) => JSON.stringify([path[1], value])).map(
        (field) => flaw(field, `repeats ${quote(field.value)}, so Agents cannot tell which entry holds`),
      ),
  },
  {
    id: "document.extension-known",
    title: "The protocol's own extensions are offered in a version that its Agents use.",
    level: "warning",
    fix: "Offer the version that goes with this document's.",
    inspect: (subject) =>
      OWN.filter((name) => !isNewer(subject) && knownEntries(subject, name).length === 0).flatMap((name) =>
        texts(select(entriesOf(subject, name), "version")).map((field) =>
          flaw(
            field,
            `is ${quote(field.value)}, but Agents of ${subject.version} look for "${definedVersion(subject, name)}"`,
          ),
        ),
      ),
  },
  {
    id: "document.operations-endpoint",
    title: "The endpoint of Operations is one URL, and version 1 has it.",
    versions: [...HEADER_VERSIONS, ...TOKEN_VERSIONS],
    section: (version) => `Operations v${OPERATIONS_VERSIONS[version]} §2`,
    fix: 'Give "endpoint": the URL where Agents approve operations.',
    inspect(subject) {
      const endpoints = select(knownEntries(subject, "operations"), "endpoint");
      return mustBe("text", TOKEN_VERSIONS.includes(subject.version) ? endpoints : present(endpoints));
    },
  },
  {
    id: "document.operations-join",
    title: "Website operations come with a join endpoint.",
    requirements: ["operations-3/2-a"],
    versions: HEADER_VERSIONS,
    section: "Operations v3 §2",
    fix: "Add web.browser_session_endpoint, or delete this endpoint: APIs and conversations need none.",
    inspect: (subject) => withoutJoin(subject, present(select(knownEntries(subject, "operations"), "endpoint"))),
  },
  {
    id: "document.browser-control-join",
    title: "Browser Control comes with a join endpoint.",
    requirements: ["browser-control-1/3-a"],
    versions: HEADER_VERSIONS,
    section: "Browser Control v1 §3",
    fix: "Add web.browser_session_endpoint, or delete the extension.",
    inspect: (subject) => withoutJoin(subject, knownEntries(subject, "browser-control")),
  },
  {
    id: "document.mediated-entry",
    title: "The Mediated Sign-In extension lists its credentials and scopes.",
    versions: JWT_VERSIONS,
    section: "Mediated Sign-In v1 §2",
    fix: 'Give "fields" as a list of {"name", "label", "secret"}, and "scopes" as a list of names.',
    inspect(subject) {
      const entries = knownEntries(subject, "mediated-sign-in");
      return [
        ...flawsOfCredentials(entries),
        ...mustBe("a list", select(entries, "scopes")),
        ...mustBe("text", select(entries, "scopes/#")),
      ];
    },
  },
  {
    id: "document.mediated-names",
    title: "No credential is named like a parameter of the token request.",
    requirements: ["mediated-sign-in-1/2-b"],
    versions: JWT_VERSIONS,
    section: "Mediated Sign-In v1 §2",
    fix: "Rename the field.",
    inspect: (subject) =>
      texts(select(knownEntries(subject, "mediated-sign-in"), "fields/#/name"))
        .filter(({ value }) => PARAMETERS.includes(value))
        .map((field) => flaw(field, `is ${quote(field.value)}, which the token request already uses`)),
  },
]);

import { isScopeName } from "../../../protocol/scopes.ts";
import { at, quote } from "../../values.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Field, flaw, keyOf, mustBe, present, select, texts } from "../fields.ts";
import { entriesOf } from "../layout.ts";
import { rules, type Subject } from "../rule.ts";

const BROAD = ["poppy:read", "poppy:write"];
const CHANGES = ["none", "reversible", "irreversible"];

const grantable = ({ document }: Subject): Field<string>[] =>
  texts(select(document, "auth/direct/scopes/#", "auth/device/scopes/#", "auth/mediated/scopes/#"));

/** Each mention of a scope, with its name as the value. */
function scopesOf(subject: Subject): Field<string>[] {
  const keys = (...patterns: string[]): Field<string>[] =>
    select(subject.document, ...patterns).map((field) => ({ ...field, value: keyOf(field) }));
  if (TOKEN_VERSIONS.includes(subject.version)) return [...grantable(subject), ...keys("auth/custom_scopes/*")];
  const mediated = texts(select(entriesOf(subject, "mediated-sign-in"), "scopes/#"));
  return [...keys("auth/scopes/*", "auth/scope_hints/*"), ...mediated];
}

export const SCOPE_RULES = rules(
  { anchor: "scopes", section: (version) => (TOKEN_VERSIONS.includes(version) ? "4.4" : "4.7") },
  [
    {
      id: "document.scope-descriptions",
      title: "Scope descriptions map each name to text.",
      section: "3.1",
      fix: 'Write them as {"orders:read": "See your orders"}.',
      inspect({ document, version }) {
        const map = present(select(document, TOKEN_VERSIONS.includes(version) ? "auth/custom_scopes" : "auth/scopes"));
        // As in OpenAPI, whose form this takes, a description may be empty.
        return [
          ...mustBe("an object", map),
          ...mustBe(
            "text",
            select(map, "*").filter(({ value }) => value !== ""),
          ),
        ];
      },
    },
    {
      id: "document.scope-names",
      title: "Each scope has a name that OAuth can carry.",
      section: "RFC 6749 §3.3",
      fix: "Give each scope separately, in ASCII, with no space, quote or backslash.",
      inspect: (subject) =>
        scopesOf(subject)
          .filter(({ value }) => !isScopeName(value))
          .map((field) => flaw(field, `names the scope ${quote(field.value)}, which no Agent can request`)),
    },
    {
      id: "document.reserved-scopes",
      title: "No scope of the Company's own begins with `poppy:`.",
      versions: TOKEN_VERSIONS,
      fix: "Rename the scope. Only poppy:read and poppy:write have that prefix.",
      inspect: (subject) =>
        scopesOf(subject)
          .filter(({ value }) => value.startsWith("poppy:") && !BROAD.includes(value) && isScopeName(value))
          .map((field) =>
            flaw(field, `names the scope ${quote(field.value)}, whose prefix is reserved for the protocol`),
          ),
    },
    {
      id: "document.custom-scopes",
      title: "Each scope of the Company's own is described.",
      level: "warning",
      versions: TOKEN_VERSIONS,
      fix: "Describe it in auth.custom_scopes.",
      inspect: (subject) =>
        grantable(subject)
          .filter(({ value }) => !value.startsWith("poppy:") && !at(subject.document, "auth", "custom_scopes", value))
          .map((field) => flaw(field, `is ${quote(field.value)}, and an Agent cannot tell what that allows`)),
    },
    {
      id: "document.scope-hints",
      title: "Each scope hint has both `changes` and `personal_data`.",
      requirements: ["1.0/4.7-c"],
      versions: JWT_VERSIONS,
      fix: 'Write each hint as {"changes": "none", "personal_data": true}.',
      inspect: ({ document }) => [
        ...mustBe("an object", present(select(document, "auth/scope_hints", "auth/scope_hints/*"))),
        ...mustBe("text", select(document, "auth/scope_hints/*/changes")),
        ...mustBe("true or false", select(document, "auth/scope_hints/*/personal_data")),
      ],
    },
    {
      id: "document.scope-changes",
      title: "Each hint rates its changes in words that Agents know.",
      level: "warning",
      versions: JWT_VERSIONS,
      fix: `Write one of ${CHANGES.map(quote).join(", ")}.`,
      inspect: ({ document }) =>
        texts(select(document, "auth/scope_hints/*/changes"))
          .filter(({ value }) => !CHANGES.includes(value))
          .map((field) => flaw(field, `is ${quote(field.value)}, which Agents read as "irreversible"`)),
    },
  ],
);

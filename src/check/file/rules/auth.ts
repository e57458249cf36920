import { at, quote } from "../../values.ts";
import { JWT_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Field, flaw, mustBe, present, repeated, select, texts } from "../fields.ts";
import { entriesOf } from "../layout.ts";
import { labelOf } from "../places.ts";
import { type Flaw, rules } from "../rule.ts";

const SIGN_IN_TYPES = ["auth/direct", "auth/device", "auth/mediated"];

/** The credentials that Mediated Sign-In asks for, which every version describes alike. */
export function flawsOfCredentials(entries: Field[]): Flaw[] {
  const lists = select(entries, "fields");
  const empty = lists.filter(({ value }) => Array.isArray(value) && value.length === 0);
  const twice = lists.flatMap((list) => repeated(texts(select([list], "#/name")), ({ value }) => value));
  return [
    ...mustBe("a list", lists),
    ...empty.map((field) => flaw(field, "asks for no credentials")),
    ...mustBe("an object", select(lists, "#")),
    ...mustBe("text", select(lists, "#/name", "#/label")),
    ...mustBe("true or false", select(lists, "#/secret")),
    ...twice.map((field) => flaw(field, `repeats ${quote(field.value)}`)),
  ];
}

export const AUTH_RULES = rules({ anchor: "auth" }, [
  {
    id: "document.auth",
    title: "`auth` is an object.",
    fix: "Make it an object, or leave it out.",
    inspect: ({ document }) => mustBe("an object", present(select(document, "auth"))),
  },
  {
    id: "document.auth-needed",
    title: "A document that offers anything in a Session has `auth`.",
    versions: TOKEN_VERSIONS,
    fix: 'Add "auth": {"issuer": "https://…"}. In this version even a signed-out Session starts at an OAuth server.',
    inspect({ document, version }) {
      const users = ["agent", "apis", "web/browser_session_endpoint", ...(version === "0.2" ? ["feedback"] : [])];
      const [user] = present(select(document, ...users));
      if (!user || document.auth !== undefined) return [];
      return [
        flaw({ path: ["auth"] }, `is missing, so no Agent can start the Session that ${labelOf(user.path)} needs`),
      ];
    },
  },
  {
    id: "document.issuer",
    title: "`auth.issuer` is an issuer identifier: a URL with no query or fragment.",
    fix: 'Copy "issuer" from your OAuth server\'s metadata, character for character.',
    inspect({ document, version }) {
      const issuer = select(document, "auth/issuer");
      return [
        ...mustBe("text", TOKEN_VERSIONS.includes(version) ? issuer : present(issuer)),
        ...texts(issuer).flatMap((field) => {
          if (/[?#]/.test(field.value)) return flaw(field, "has a query or a fragment, which RFC 8414 §2 forbids");
          const isMetadata = /\/\.well-known\/(oauth-authorization-server|openid-configuration)/.test(field.value);
          return isMetadata ? flaw(field, "is the URL of the metadata, not the issuer that it describes") : [];
        }),
      ];
    },
  },
  {
    id: "document.auth-disabled",
    title: "`auth.disabled` is true or false.",
    versions: JWT_VERSIONS,
    fix: "Write true or false, without quotes.",
    inspect: ({ document }) => mustBe("true or false", present(select(document, "auth/disabled"))),
  },
  {
    id: "document.auth-disabled-access",
    title: "With sign-in turned off, no conversation needs it.",
    requirements: ["1.0/3.2-l"],
    versions: JWT_VERSIONS,
    section: "3.2",
    fix: "Delete either the access hint or auth.disabled.",
    inspect: ({ document }) =>
      select(document, "agent/protocols/#/access")
        .filter(({ value }) => value === "signed_in" && at(document, "auth", "disabled") === true)
        .map((field) => flaw(field, "asks for a sign-in, which auth.disabled forbids")),
  },
  {
    id: "document.auth-disabled-mediated",
    title: "With sign-in turned off, Mediated Sign-In is not listed.",
    requirements: ["1.0/3.2-k"],
    versions: JWT_VERSIONS,
    section: "3.2",
    fix: "Delete either the extension or auth.disabled.",
    inspect: (subject) =>
      at(subject.document, "auth", "disabled") === true
        ? entriesOf(subject, "mediated-sign-in").map((field) =>
            flaw(field, "offers a sign-in, which auth.disabled forbids"),
          )
        : [],
  },
  {
    id: "document.sign-in-types",
    title: "Each type of sign-in lists the scopes that it can grant.",
    versions: TOKEN_VERSIONS,
    fix: 'Write it as {"scopes": ["poppy:read", "poppy:write"]}, or leave the type out.',
    inspect({ document }) {
      const types = present(select(document, ...SIGN_IN_TYPES));
      return [
        ...mustBe("an object", types),
        ...mustBe("a list", select(types, "scopes")),
        ...mustBe("text", select(types, "scopes/#")),
      ];
    },
  },
  {
    id: "document.mediated",
    title: "Mediated Sign-In names its endpoint and its credentials.",
    versions: TOKEN_VERSIONS,
    section: "4.7",
    fix: 'Give "endpoint", and "fields" as a list of {"name", "label", "secret"}.',
    inspect: ({ document }) => [
      ...mustBe("text", select(document, "auth/mediated/endpoint")),
      ...flawsOfCredentials(select(document, "auth/mediated")),
    ],
  },
]);

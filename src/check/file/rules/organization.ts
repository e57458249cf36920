import { isLocalName, parseUrl } from "../../../protocol/urls.ts";
import { quote } from "../../values.ts";
import { skip } from "../../verdicts.ts";
import { JWT_VERSIONS } from "../../versions.ts";
import { type Field, flaw, mustBe, present, select, texts } from "../fields.ts";
import { type Flaw, REQUIRED, rules, type Subject } from "../rule.ts";

const domainOf = ({ document }: Subject): Field<string>[] => texts(select(document, "organization/domain"));

/** What was meant by a domain that may have been written as a URL. */
export function readDomain(text: string): URL | undefined {
  const url = parseUrl(/^https?:\/\//i.test(text.trim()) ? text.trim() : `https://${text.trim()}`);
  return url && !url.username && /^([\w-]+(\.[\w-]+)*\.?|\[.+\])$/.test(url.hostname) ? url : undefined;
}

function flawsOfForm(field: Field<string>, { version, policy }: Subject): Flaw[] {
  const url = readDomain(field.value);
  const is = `is ${quote(field.value)}`;
  if (!url || !(/[.:]/.test(url.hostname) || isLocalName(url.hostname)))
    return [flaw(field, `${is}, which is no host name`)];
  const host = url.host.replace(/\.(?=:|$)/, "");
  if (field.value.toLowerCase() !== host) {
    // With a path or a query, more than the host was meant.
    const rewrite = url.href === `${url.origin}/` ? () => `"${host}"` : undefined;
    return [
      flaw(field, `${is}, but Agents compare it with a bare host in ASCII`, { fix: `Write "${host}".`, rewrite }),
    ];
  }
  const hasStrayPort = url.port && version !== "1.0" && !policy.isLocal(url.hostname);
  return hasStrayPort ? [flaw(field, `${is}, but has a port only since 1.0`)] : [];
}

/** 3.1. Only 1.0 counts the port, and only 0.1 overlooks `www.`. */
function namesOf(origin: URL, { version, policy }: Subject): string[] {
  if (version === "1.0") return [origin.host];
  const names = policy.isLocal(origin.hostname) ? [origin.hostname, origin.host] : [origin.hostname];
  if (version !== "0.1") return names;
  return names.flatMap((name) => [name, name.startsWith("www.") ? name.slice(4) : `www.${name}`]);
}

export const ORGANIZATION_RULES = rules({ anchor: "organization" }, [
  {
    id: "document.organization",
    title: "The document has an `organization`.",
    requirements: REQUIRED,
    fix: 'Add "organization": {"name": "<your name>", "domain": "<your domain>"}.',
    inspect: ({ document }) => mustBe("an object", select(document, "organization")),
  },
  {
    id: "document.name",
    title: "The organization has a name to show.",
    requirements: REQUIRED,
    fix: "Give the name that your customers know you by.",
    inspect: ({ document }) => mustBe("text", select(document, "organization/name")),
  },
  {
    id: "document.domain",
    title: "The organization's domain is a bare host.",
    requirements: REQUIRED,
    fix: 'Give the host that serves the file, such as "shop.example", with no scheme or path.',
    inspect: (subject) => [
      ...mustBe("text", select(subject.document, "organization/domain")),
      ...domainOf(subject).flatMap((field) => flawsOfForm(field, subject)),
    ],
  },
  {
    id: "document.domain-match",
    title: "The organization's domain is the host that the document speaks for.",
    requirements: ["1.0/3.1-c", "0.1/3.1-b"],
    anchor: "where-it-lives",
    fix: "Name the host that serves the file, or serve it from the host that it names.",
    inspect(subject) {
      const origin = subject.origin ?? skip("It is not known which host serves the file. Name it with --domain.");
      const [field] = domainOf(subject);
      if (!field) skip("The document names no domain.");
      const names = namesOf(origin, subject);
      if (names.includes(field.value.toLowerCase())) return [];
      const how = subject.version === "0.1" ? "was asked of" : "is served by";
      const fix = `Write "${names[0]}", or serve the file from the host that it names.`;
      return [
        flaw(field, `is ${quote(field.value)}, but the file ${how} ${origin.host}, so Agents refuse it`, { fix }),
      ];
    },
  },
  {
    id: "document.port",
    title: "The Company is on port 443.",
    level: "warning",
    versions: ["1.0"],
    fix: "Serve the file on port 443, unless this is a test.",
    inspect: (subject) =>
      domainOf(subject).flatMap((field) => {
        const url = readDomain(field.value);
        if (!url?.port || subject.policy.isExempt(url.hostname)) return [];
        return flaw(field, `has port ${url.port}, which Agents use only when they are configured to`);
      }),
  },
  {
    id: "document.logo",
    title: "A logo is given as one URL.",
    versions: JWT_VERSIONS,
    fix: "Give the HTTPS URL of an image, or leave the member out.",
    inspect: ({ document }) => mustBe("text", present(select(document, "organization/logo_uri"))),
  },
]);

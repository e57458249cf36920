import { isWithin, parseUrl } from "../../../protocol/urls.ts";
import { quote, textAt } from "../../values.ts";
import { TOKEN_VERSIONS } from "../../versions.ts";
import { type Field, flaw, present, select, texts } from "../fields.ts";
import { entriesOf, urlsOf } from "../layout.ts";
import { type Flaw, rules, type Subject } from "../rule.ts";

/** RFC 2606 §3. The specification's examples use the first. */
const isSample = (host: string): boolean =>
  ["example.com", "example.org", "example.net"].some((each) => isWithin(host, each));

/** `object` gives what is wrong with a URL, as a phrase that follows the name of its field. */
function eachUrl(object: (url: URL, subject: Subject) => string | false): (subject: Subject) => Flaw[] {
  return (subject) =>
    texts(urlsOf(subject)).flatMap((field) => {
      const url = parseUrl(field.value);
      const phrase = url && /^https?:$/.test(url.protocol) && object(url, subject);
      return phrase ? flaw(field, phrase) : [];
    });
}

/** Parsers differ in what they forgive, so a URL is held to how RFC 3986 writes it. */
function flawsOfForm(field: Field<string>): Flaw[] {
  const isUrl = (text: string): boolean =>
    /^[a-z][a-z\d+.-]*:\/\/(?!\/)[^\s\\<>"\p{C}]+$/iu.test(text) && URL.canParse(text);
  const trimmed = field.value.trim();
  if (isUrl(field.value)) return [];
  if (isUrl(trimmed)) return [flaw(field, "has space around the URL", { rewrite: () => JSON.stringify(trimmed) })];
  return [flaw(field, `is ${quote(field.value)}, which is not a whole URL`)];
}

export const URL_RULES = rules({ anchor: "urls", section: "3" }, [
  {
    id: "document.urls",
    title: "Every URL is absolute and well formed.",
    fix: "Write the whole URL, from https:// on, with no spaces.",
    inspect: (subject) => texts(urlsOf(subject)).flatMap(flawsOfForm),
  },
  {
    id: "document.https",
    title: "Every URL is HTTPS.",
    requirements: ["1.0/3-g"],
    fix: "Serve it over HTTPS, and write https://.",
    inspect: (subject) =>
      texts(urlsOf(subject)).flatMap((field) => {
        const url = parseUrl(field.value);
        if (!url?.host || url.protocol === "https:") return [];
        if (url.protocol === "http:" && subject.policy.allowsPlainHttp(url.hostname)) return [];
        return flaw(field, `begins with ${url.protocol}//, and Agents use only HTTPS`);
      }),
  },
  {
    id: "document.public",
    title: "No URL names a loopback, private or link-local address.",
    fix: "Give the public URL. To check a local setup, give its name under localhost as the domain.",
    inspect: eachUrl(
      ({ host }, { policy }) =>
        !!policy.objection(`https://${host}`) && `is on ${host}, which Agents refuse to connect to`,
    ),
  },
  {
    id: "document.credentials",
    title: "No URL holds a user name or password.",
    section: "RFC 9110 §4.2.4",
    fix: "Take them out, and change the password: this file is public.",
    inspect: eachUrl(({ username, password }) => !!(username || password) && "has credentials in it"),
  },
  {
    id: "document.samples",
    title: "No URL is left over from an example.",
    level: "warning",
    fix: "Put your own URL there, or delete the entry.",
    inspect: eachUrl(({ hostname }, { document }) => {
      const isWholeSample = isSample(textAt(document, "organization", "domain") ?? "");
      return !isWholeSample && isSample(hostname) && `is on ${hostname}, which exists only in examples`;
    }),
  },
  {
    id: "document.resource",
    title: "A `resource` is an absolute URI with no fragment.",
    versions: TOKEN_VERSIONS,
    section: "RFC 8707 §2",
    fix: "Give the URL that the service's tokens are issued for, or leave the member out.",
    inspect: (subject) =>
      present(select([...select(subject.document, "apis/#", "agent/protocols/#"), ...entriesOf(subject)], "resource"))
        .filter(({ value }) => typeof value !== "string" || !URL.canParse(value) || value.includes("#"))
        .map((field) => flaw(field, `is ${quote(field.value)}, for which no token can be requested`)),
  },
]);

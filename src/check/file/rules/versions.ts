import { parseUrl } from "../../../protocol/urls.ts";
import { quote, textAt } from "../../values.ts";
import { judgedAs, VERSIONS } from "../../versions.ts";
import { flaw, keyOf, mustBe, present, select, texts } from "../fields.ts";
import { REQUIRED, rules } from "../rule.ts";

const MAJOR_MINOR = /^(0|[1-9]\d*)\.(0|[1-9]\d*)$/;

export const VERSION_RULES = rules({ anchor: "versions" }, [
  {
    id: "document.version",
    title: "`protocol_version` is text of the form major.minor.",
    requirements: REQUIRED,
    fix: 'Write "protocol_version": "1.0", or the draft that the file follows, in quotes.',
    inspect: ({ document }) =>
      select(document, "protocol_version").flatMap((field) => {
        // The source is what is quoted, because the number 1.10 is not version 1.1.
        const rewrite = (source: string): string => (MAJOR_MINOR.test(source) ? `"${source}"` : source);
        if (typeof field.value === "number") return flaw(field, "is a number, but must be text", { rewrite });
        if (typeof field.value !== "string") return mustBe("text", [field]);
        return MAJOR_MINOR.test(field.value) ? [] : flaw(field, `is ${quote(field.value)}, which is not major.minor`);
      }),
  },
  {
    id: "document.version-published",
    title: "The document's version is one that Agents implement.",
    fix: `State one of ${VERSIONS.join(", ")}, or a later 1.x.`,
    inspect: ({ document, version }) =>
      texts(select(document, "protocol_version"))
        .filter(({ value }) => MAJOR_MINOR.test(value) && !judgedAs(value))
        .map((field) =>
          flaw(field, `is ${quote(field.value)}, which is no known version. The rest was checked as ${version}`),
        ),
  },
  {
    id: "document.supported-versions",
    title: "`supported_versions` maps versions to URLs.",
    section: "1.0 §3.4",
    fix: 'Write it as {"0.3": "https://<your domain>/poppy/0.3.json"}.',
    inspect({ document }) {
      const listed = select(document, "supported_versions/*");
      return [
        ...mustBe("an object", present(select(document, "supported_versions"))),
        ...mustBe("text", listed),
        ...listed
          .filter((field) => !MAJOR_MINOR.test(keyOf(field)))
          .map((field) => flaw(field, "is not named major.minor")),
      ];
    },
  },
  {
    id: "document.other-versions",
    title: "`supported_versions` lists only versions other than the document's own.",
    level: "warning",
    section: "1.0 §3.4",
    fix: "Delete that entry.",
    inspect: ({ document }) =>
      select(document, "supported_versions/*")
        .filter((field) => keyOf(field) === document.protocol_version)
        .map((field) => flaw(field, "is the version of this very document")),
  },
  {
    id: "document.version-host",
    title: "The documents of other versions are on the host that serves this one.",
    requirements: ["1.0/3.4-a"],
    section: "1.0 §3.4",
    fix: "Serve that document from the same host as poppy.json. Any path will do.",
    inspect({ document, origin, servedBy, version }) {
      const stated = parseUrl(`https://${textAt(document, "organization", "domain") ?? ""}`)?.host;
      const host = servedBy ?? origin?.host ?? stated;
      const bare = (name: string): string => (version === "0.1" && !servedBy ? name.replace(/^www\./, "") : name);
      return texts(select(document, "supported_versions/*")).flatMap((field) => {
        const other = parseUrl(field.value)?.host;
        if (!host || !other || bare(other) === bare(host)) return [];
        return flaw(field, `is on ${other}, and an Agent uses it only on ${host}`);
      });
    },
  },
]);

import { at } from "../../values.ts";
import type { Version } from "../../versions.ts";
import { type Field, flaw, keyOf, select } from "../fields.ts";
import { LAYOUT } from "../layout.ts";
import { labelOf } from "../places.ts";
import { type Flaw, rules, type Subject } from "../rule.ts";
import { isNearMiss, isRespelling } from "../spelling.ts";

type Members = ReadonlyMap<string, readonly Version[]>;

/** Members that people put at the top, and the object that they belong in. */
const HOMES = new Map([
  ["name", "organization"],
  ["domain", "organization"],
  ["issuer", "auth"],
  ["protocols", "agent"],
  ["browser_session_endpoint", "web"],
]);

/** Nothing goes wrong when an Agent overlooks these. */
const DECORATIVE = ["logo_uri", "description"];

/** Agents ignore a member that they do not know (3.3), so one is worth a word only where it looks like a mistake. */
function eachStranger(judge: (field: Field, members: Members, subject: Subject) => Flaw | undefined) {
  return (subject: Subject): Flaw[] =>
    Object.entries(LAYOUT).flatMap(([pattern, layout]) => {
      const members = new Map(Object.entries(layout));
      return select(subject.document, `${pattern}/*`)
        .filter((field) => !members.get(keyOf(field))?.includes(subject.version))
        .flatMap((field) => judge(field, members, subject) ?? []);
    });
}

export const MEMBER_RULES = rules({ anchor: "mistakes-that-agents-reject", level: "warning", section: "3.3" }, [
  {
    id: "document.spelling",
    title: "No member looks like a misspelling of one that is missing.",
    fix: "Correct the name.",
    inspect: eachStranger((field, members, { version }) => {
      const isMissing = (name: string): boolean =>
        !!members.get(name)?.includes(version) && at(field.holder, name) === undefined;
      const meant = [...members.keys()].find((name) => isMissing(name) && isNearMiss(keyOf(field), name));
      if (!meant) return undefined;
      const rename = isRespelling(keyOf(field), meant) ? meant : undefined;
      const message = `${labelOf(field.path)} is unknown, so Agents ignore it. Did you mean "${meant}"?`;
      return { path: field.path, message, fix: `Rename it to "${meant}".`, rename };
    }),
  },
  {
    id: "document.misplaced",
    title: "No member stands outside the object that it belongs in.",
    fix: "Move it.",
    inspect: eachStranger((field, _members, { document }) => {
      const home = field.path.length === 1 && HOMES.get(keyOf(field));
      if (!home || at(document, home, keyOf(field)) !== undefined) return undefined;
      return flaw(field, "is ignored at the top of the document", { fix: `Move it into "${home}".` });
    }),
  },
  {
    id: "document.foreign-members",
    title: "No member belongs only to another version.",
    fix: "Use this version's way to say it, or state the version that the file follows.",
    inspect: eachStranger((field, members, { version }) => {
      const versions = DECORATIVE.includes(keyOf(field)) ? undefined : members.get(keyOf(field));
      return versions && flaw(field, `is defined in ${versions.join(", ")}, so Agents of ${version} ignore it`);
    }),
  },
]);

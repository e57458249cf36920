import type { UrlPolicy } from "../../net/policy.ts";
import type { JsonObject } from "../../protocol/json.ts";
import type { Rule } from "../rules.ts";
import { VERSIONS, type Version } from "../versions.ts";
import type { Path } from "./places.ts";
import type { Reading } from "./reading.ts";

/** One file, and how it is judged. */
export interface Subject {
  reading: Reading;
  /** Empty if the file holds none. */
  document: JsonObject;
  version: Version;
  /** The origin that it speaks for, if that is known. */
  origin: URL | undefined;
  /** The host that it was fetched from, which in 0.1 may be another. */
  servedBy?: string;
  policy: UrlPolicy;
}

/** One place where a rule is broken. */
export interface Flaw {
  message: string;
  /** In place of the rule's own. */
  fix?: string | undefined;
  /** The field at fault, or where a missing one belongs. */
  path?: Path;
  /** In the file's text. Default: where `path` leads. */
  offset?: number;
  /** A safe fix: the source text of the value, rewritten. */
  rewrite?: ((source: string) => string) | undefined;
  /** A safe fix: the right name of the member. */
  rename?: string | undefined;
}

export interface FileRule extends Rule {
  /** Of the version in hand, unless it names its own text. */
  section: string | ((version: Version) => string);
  /** The heading in the guide. */
  anchor: string;
  /** It may `skip`. */
  inspect(subject: Subject): Flaw[];
}

type Defaulted = "level" | "requirements" | "versions" | "section" | "anchor";
type Draft = Omit<FileRule, Defaulted> & Partial<Pick<FileRule, Defaulted>>;

/** Unless it says otherwise, a rule is a MUST of every version's 3.1. */
export function rules(common: Pick<FileRule, "anchor"> & Partial<FileRule>, drafts: readonly Draft[]): FileRule[] {
  return drafts.map((draft) => ({
    level: "error",
    requirements: [],
    versions: VERSIONS,
    section: "3.1",
    ...common,
    ...draft,
  }));
}

/** 1.0's demand for each field that 3.1 requires. */
export const REQUIRED = ["1.0/3.1-a"];

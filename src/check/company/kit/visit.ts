import type { JsonObject } from "../../../protocol/json.ts";
import { isPeersFault, skip } from "../../verdicts.ts";
import type { Version } from "../../versions.ts";
import type { CheckCompanyOptions } from "../options.ts";
import type { Answer } from "./answers.ts";
import type { Identity } from "./identity.ts";
import type { Probe } from "./probe.ts";

/** What all versions of one run share. */
export interface Run {
  options: CheckCompanyOptions;
  /** The origin that the user asked about. */
  target: URL;
  probe: Probe;
  identity: Identity;
  /** The newest DPoP nonce of each origin. */
  nonces: Map<string, string>;
}

/** One version of one Company. */
export interface Visit extends Run {
  run: Run;
  version: Version;
  /** Whether its document is the well-known one. */
  isWellKnown: boolean;
  /** Each answer on the way to the well-known document, which is the last. */
  hops: readonly Answer[];
  /** The origin that the Company speaks for: the final one, but in 0.1 the one that was asked. */
  origin: string;
  /** The answer that held this version's document. */
  source: Answer & { bytes: Uint8Array };
  /** As it was published, so of any shape. */
  document: JsonObject;
}

/** Something that several checks use, and that is made once. */
export interface Fixture<Value> {
  /** For a check that builds on it. If the Company spoiled it, that check is skipped. */
  (visit: Visit): Promise<Value>;
  /** For the one check that is about it, which then fails. */
  judged(visit: Visit): Promise<Value>;
}

/** One is made for each visit, or else for each value of `sharedBy` in a run. `name` is a noun, such as "a Session". */
export function fixture<Value>(
  name: string,
  make: (visit: Visit) => Promise<Value>,
  sharedBy: (visit: Visit) => string = ({ version }) => version,
): Fixture<Value> {
  const made = new WeakMap<Run, Map<string, Promise<Value>>>();
  function judged(visit: Visit): Promise<Value> {
    const ofRun = made.get(visit.run) ?? new Map<string, Promise<Value>>();
    const value = ofRun.get(sharedBy(visit)) ?? make(visit);
    made.set(visit.run, ofRun.set(sharedBy(visit), value));
    return value;
  }
  return Object.assign((visit: Visit) => given(name, judged(visit)), { judged });
}

/** For a step that only leads up to a check's rule. If the Company spoils it, the check is skipped and not failed. */
export function given<Value>(name: string, step: Promise<Value>): Promise<Value> {
  return step.catch((error: unknown) => {
    if (isPeersFault(error)) skip(`It needs ${name}, which failed: ${error.message}`);
    throw error;
  });
}

import { isRedirect, nameOf } from "../../net/network.ts";
import { isObject } from "../../protocol/json.ts";
import { POPPY_JSON_PATH, parseUrl } from "../../protocol/urls.ts";
import { objectAt, textAt } from "../values.ts";
import { demand, isPeersFault, Skip } from "../verdicts.ts";
import { judgedAs, type Version } from "../versions.ts";
import { describe } from "./kit/answers.ts";
import type { Run, Visit } from "./kit/visit.ts";

const MAX_REDIRECTS = 5;
const MAX_LISTED = 32;

type Source = Visit["source"];

/** 3: gives each answer on the way to the well-known document. */
export async function fetchWellKnown({ probe, target }: Pick<Run, "probe" | "target">): Promise<[...Source[], Source]> {
  const hops: Source[] = [];
  let answer = await probe.send({ url: new URL(POPPY_JSON_PATH, target) });
  while (isRedirect(answer)) {
    const url = parseUrl(answer.headers.get("location") ?? "", answer.url);
    demand(url && hops.push(answer) <= MAX_REDIRECTS, `${nameOf(answer.url)} redirects without end, or to no URL.`);
    answer = await probe.send({ url });
  }
  demand(answer.status === 200, `${describe(answer)}, where it should give the document.`);
  return [...hops, answer];
}

/** The well-known document's visit, and one for each other version that it points to and that can be read (3.4). */
export async function findVisits(run: Run, hops: [...Source[], Source]): Promise<Visit[]> {
  const wellKnown = hops.at(-1) as Source;
  const visitOf = (version: Version, source: Source): Visit => ({
    ...run,
    run,
    version,
    isWellKnown: source === wellKnown,
    hops,
    origin: (version === "0.1" && source === wellKnown ? run.target : wellKnown.url).origin,
    source,
    document: source.body,
  });
  const visits = [visitOf(judgedAs(wellKnown.body.protocol_version) ?? "1.0", wellKnown)];
  for (const [stated, url] of Object.entries(objectAt(wellKnown.json, "supported_versions")).slice(0, MAX_LISTED)) {
    const version = judgedAs(stated);
    const isOnHost = typeof url === "string" && parseUrl(url)?.origin === wellKnown.url.origin;
    if (!version || !isOnHost || visits.some((visit) => visit.version === version)) continue;
    // One that cannot be used is a finding of the well-known document's checks.
    const source = await run.probe.send({ url }).catch((error: unknown) => {
      if (!isPeersFault(error) && !(error instanceof Skip)) throw error;
    });
    const isUsable =
      source?.status === 200 && isObject(source.json) && textAt(source.json, "protocol_version") === stated;
    if (isUsable) visits.push(visitOf(version, source));
  }
  return visits;
}

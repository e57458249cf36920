import { oneAtATime } from "../../protocol/one-at-a-time.ts";
import type { Link } from "../link.ts";
import type { BrowserPage, BrowserResponse, JoinedBrowser, WebsiteResult } from "./api.ts";
import { callFor } from "./references.ts";
import { findOpenApproval, type Sighting, takeUp } from "./sightings.ts";

/** A page's scripts can make the website refer to any number of operations (Operations 8.2). */
const MAX_SIGHTINGS = 20;

/** Operations 4: references come only from this tab's responses, and only for the Session that it has joined. */
export function watch(
  link: () => Link,
  page: BrowserPage,
  { sid, signedIn }: { sid: string | undefined; signedIn: boolean },
): JoinedBrowser {
  const sightings = new Map<string | undefined, Sighting>();
  const inTurn = oneAtATime();

  function note(response: BrowserResponse): void {
    const call = callFor(link(), response, sid);
    if (!call) return;
    // Asked now, since that approval may have been resumed and ended by the time of the check.
    const earlier = findOpenApproval(link());
    earlier.catch(() => {});
    sightings.set(call.request.body, { call, signedIn, earlier });
    if (sightings.size > MAX_SIGHTINGS) sightings.delete(sightings.keys().next().value);
  }

  async function check(): Promise<WebsiteResult> {
    for (const [key, sighting] of sightings) {
      // One that throws is dropped, and the browser can ask again.
      sightings.delete(key);
      const result = await takeUp(link(), sighting);
      const mustWait = result.status === "unknown" || result.status === "needs_sign_in";
      if (mustWait && !sightings.has(key)) sightings.set(key, sighting);
      if (result.status !== "none") return result;
    }
    return { status: "none" };
  }

  page.on("response", note);
  return {
    check: () => inTurn(check),
    close() {
      page.off("response", note);
      sightings.clear();
    },
  };
}

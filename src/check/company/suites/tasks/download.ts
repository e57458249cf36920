import { isRedirect, nameOf } from "../../../../net/network.ts";
import { parseUrl } from "../../../../protocol/urls.ts";
import { demand } from "../../../verdicts.ts";
import { expectAnswer } from "../../kit/answers.ts";
import type { Visit } from "../../kit/visit.ts";

const MAX_REDIRECTS = 5;
const MAX_BYTES = 10_000_000;

export type Download = Visit["source"];

/** A public file: it sends no credentials, and follows redirects. */
export async function download({ probe }: Visit, first: string | URL, method = "GET"): Promise<Download> {
  let url = first;
  for (let hops = 0; ; hops++) {
    const answer = await probe.send({ url, method, budget: { maxBytes: MAX_BYTES } });
    if (!isRedirect(answer)) {
      expectAnswer(answer, "With no credentials", 200);
      return answer;
    }
    const next = parseUrl(answer.headers.get("location") ?? "", answer.url);
    demand(next && hops < MAX_REDIRECTS, `${nameOf(answer.url)} redirects without end, or to no URL.`);
    url = next;
  }
}

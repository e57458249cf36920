/* A plain GET through undici's dispatcher, at half the cost of its `fetch`. The peer sees the same request. */
import type { Dispatcher } from "undici";
import { Collector } from "./bodies.ts";
import { decompress } from "./codings.node.ts";
import type { Read, Whole } from "./transport.ts";

/** What `fetch` adds. */
const USUAL_HEADERS = { accept: "*/*", "accept-language": "*", "sec-fetch-mode": "cors", "user-agent": "undici" };
/** Their Content-Length and Content-Encoding are those of a body which is not sent. */
const WITHOUT_BODY = [204, 205, 304];

export async function readWhole(dispatcher: Dispatcher, read: Read): Promise<Whole | undefined> {
  const whole = await receive(dispatcher, read);
  const codings = whole?.bytes.length ? whole.headers.get("content-encoding") : null;
  if (!whole || !codings) return whole;
  const bytes = await decompress(whole.bytes, codings, read.maxBytes);
  return bytes && { ...whole, bytes };
}

function receive(dispatcher: Dispatcher, read: Read): Promise<Whole | undefined> {
  const { url, maxBytes, signal } = read;
  const body = new Collector(maxBytes);
  const head = { status: 0, headers: new Headers() };
  const request = { origin: url.origin, path: targetOf(url), method: "GET", headers: headersOf(read) };
  return new Promise((resolve, reject) => {
    function refuse(exchange: Dispatcher.DispatchController): void {
      resolve(undefined);
      exchange.abort(new Error("the answer is too large"));
    }
    dispatcher.dispatch(request, {
      onRequestStart(exchange) {
        if (signal.aborted) exchange.abort(signal.reason);
        else signal.addEventListener("abort", () => exchange.abort(signal.reason));
      },
      onResponseStart(exchange, status, headers) {
        if (status < 200) return;
        head.status = status;
        for (const [name, value = ""] of Object.entries(headers)) {
          for (const each of typeof value === "string" ? [value] : value) head.headers.append(name, each);
        }
        if (WITHOUT_BODY.includes(status)) resolve({ ...head, bytes: new Uint8Array() });
        else if (Number(headers["content-length"]) > maxBytes) refuse(exchange);
        // Unlike the other two it can announce a body, which would be waited for after the time limit is lifted.
        if (status === 205) exchange.abort(new Error("the answer has no body"));
      },
      onResponseData(exchange, chunk) {
        if (WITHOUT_BODY.includes(head.status) || !body.add(chunk)) refuse(exchange);
      },
      onResponseEnd: () => resolve({ ...head, bytes: body.bytes() }),
      onResponseError: (_, error) => reject(error),
    });
  });
}

/** From `href`, because `search` drops a question mark that nothing follows. */
function targetOf({ href, origin }: URL): string {
  return href.slice(origin.length).replace(/#.*/, "");
}

function headersOf({ url, headers }: Read): Record<string, string> {
  const codings = url.protocol === "https:" ? "br, gzip, deflate, zstd" : "gzip, deflate";
  const added: Record<string, string> = { ...USUAL_HEADERS, "accept-encoding": codings };
  const given = Object.keys(headers).map((name) => name.toLowerCase());
  return { ...headers, ...Object.fromEntries(Object.entries(added).filter(([name]) => !given.includes(name))) };
}

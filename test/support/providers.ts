import { type Reply, type Seen, WIRES, wholeMessage } from "./provider-wires.ts";
import { serve } from "./server.ts";

export type { Reply, Seen };

/** The only key that the stand-in accepts. */
export const KEY = "sk-test-7Qm2xVb9Lr4TzKp8Wd3HnYc6";
export const PROVIDERS = ["openai", "anthropic", "compatible"] as const;

const MODELS = { openai: "gpt-6-luna", anthropic: "claude-sonnet-5", compatible: "local-model" };
const HOSTS = ["https://api.openai.com", "https://api.anthropic.com"];

/**
 * A local stand-in for the HTTP APIs of OpenAI, Anthropic and a compatible server. Until it is closed, this process's
 * global `fetch` takes the two providers' hosts to it, so a lab in this process uses it with no setting of its own.
 */
export async function startProviders() {
  const server = await serve("models", async (request) => {
    const path = new URL(request.url).pathname;
    const wire = WIRES[path];
    if (!wire) return new Response(null, { status: 404 });
    const text = await request.text();
    const body = JSON.parse(text);
    const seen = {
      path,
      text,
      body,
      headers: Object.fromEntries(request.headers),
      signal: request.signal,
      ...wire.read(body),
    };
    providers.requests.push(seen);
    const key = wire.keyIn(request.headers);
    // Like the real ones, it repeats a key in its errors.
    const refuse = (status: number, message: string, code?: string, headers = {}) =>
      Response.json(wire.error(status, `${message} (key ${key})`, code), { status, headers });
    if (key !== KEY) return refuse(401, "Incorrect API key provided.");
    if (body.model !== MODELS[wire.provider]) return refuse(wire.unknownModel, "No such model.", "model_not_found");
    const objection = objectionTo(seen);
    if (objection) {
      providers.objections.push(objection);
      return refuse(400, objection);
    }
    const reply = await providers.model(seen);
    if (reply.status) return refuse(reply.status, reply.error?.message ?? "Refused.", reply.error?.code, reply.headers);
    const calls = (reply.calls ?? []).map(([name, input = {}]) => ({
      id: `call_${crypto.randomUUID().slice(0, 8)}`,
      name: nameIn(seen, name),
      json: typeof input === "string" ? input : JSON.stringify(input),
    }));
    if (!body.stream && wire.provider === "anthropic") return Response.json(wholeMessage(reply.text, calls));
    return streamOf(wire.write(reply.text?.match(/\S*\s*/g)?.filter(Boolean) ?? [], calls, reply), reply);
  });

  const origin = `http://127.0.0.1:${server.port}`;
  const realFetch = globalThis.fetch;
  globalThis.fetch = (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input);
    if (HOSTS.includes(url.origin)) {
      providers.hosts.push(url.host);
      return realFetch(origin + url.pathname, init);
    }
    if (!/^127\.0\.0\.1$|(^|\.)localhost$/.test(url.hostname)) throw new Error(`A test may not fetch ${url}.`);
    return realFetch(input, init);
  };

  const providers = {
    origin,
    requests: [] as Seen[],
    /** The providers' own hosts that were asked for. */
    hosts: [] as string[],
    /** Why it refused a request as malformed. */
    objections: [] as string[],
    /** Assign it, or use `script`. */
    model: (_seen: Seen): Reply | Promise<Reply> => ({ text: "Hello." }),
    /** The next replies, in order. After them the model says "Finished." */
    script(...replies: (Reply | ((seen: Seen) => Reply))[]) {
      providers.model = (seen) => {
        const next = replies.shift() ?? { text: "Finished." };
        return typeof next === "function" ? next(seen) : next;
      };
    },
    settings: (provider: (typeof PROVIDERS)[number]) => ({
      ...{ provider, key: KEY, model: MODELS[provider] },
      ...(provider === "compatible" && { baseUrl: `${origin}/v1` }),
    }),
    async close() {
      globalThis.fetch = realFetch;
      await server.close();
    },
  };
  return providers;
}

export type Providers = Awaited<ReturnType<typeof startProviders>>;

/** Finds "list_orders" or "noodles list_orders" as a model would, by the domain and the words in a tool's name. */
function nameIn({ tools }: Seen, wanted: string) {
  const [tool, domain = ""] = wanted.split(" ").reverse();
  const found = tools.find(
    ({ name, description }) => description.startsWith(`At ${domain}`) && name.includes(`_${tool}_`),
  );
  return found?.name ?? wanted;
}

/** The stricter of the two providers' rules, for tools and for the pairing of calls with results. */
function objectionTo({ tools, callIds, resultIds, body }: Seen) {
  const blocks = (body.messages ?? []).flatMap(({ content }: Seen["body"]) => content ?? []);
  if (blocks.some(({ type, text }: Seen["body"]) => type === "text" && !text.trim())) return "A blank text block.";
  if (tools.length > 128) return "Too many tools.";
  for (const { name, schema } of tools) {
    if (!/^[\w-]{1,64}$/.test(name)) return `Bad name: ${name}`;
    if (schema.type !== "object" || !schema.properties) return `${name}: not an object with properties.`;
    if (["oneOf", "anyOf", "allOf", "enum", "not"].some((word) => word in schema)) return `${name}: a union on top.`;
    if (Object.keys(schema.properties).some((key) => !/^[\w.-]{1,64}$/.test(key))) return `${name}: bad property.`;
    if (
      Object.values(schema.properties)
        .map(Object)
        .some((each) => each.type === "array" && !each.items)
    )
      return `${name}: no items.`;
  }
  if (new Set(callIds).size < callIds.length) return "Two calls have one ID.";
  return String(callIds.toSorted()) === String(resultIds.toSorted()) ? undefined : "Calls and results do not pair up.";
}

function streamOf({ events, ending }: { events: string[]; ending: string[] }, { cut }: Reply) {
  const queue = cut ? [...events] : [...events, ...ending];
  const body = new ReadableStream({
    async pull(controller) {
      const next = queue.shift();
      if (next) return controller.enqueue(Buffer.from(next));
      if (cut === "hang") return new Promise(() => {});
      controller.close();
    },
  });
  // A body that falls short of its length breaks the connection for the reader.
  const broken = { "content-length": String(Buffer.byteLength(events.join("")) + 1), connection: "close" };
  return new Response(body, { headers: { "content-type": "text/event-stream", ...(cut === "break" && broken) } });
}

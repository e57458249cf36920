/* The three HTTP APIs of the stand-in in providers.ts: OpenAI's Responses, Anthropic's Messages, and Chat Completions. */

// biome-ignore lint/suspicious/noExplicitAny: JSON from the wire
type Body = any;

export interface Reply {
  text?: string;
  /** A tool is "list_orders", or with the start of its domain, "noodles list_orders". A string is sent as raw JSON. */
  calls?: [tool: string, input?: object | string][];
  /** Refuses with this status. */
  status?: number;
  headers?: Record<string, string>;
  /** What happens in place of the stream's last events. */
  cut?: "end" | "break" | "hang";
  /** Ends as at the limit on tokens. */
  isTooLong?: boolean;
  /** Ends as when the provider's safety filter steps in. */
  isFiltered?: boolean;
  /** Of a refusal with a `status`. */
  error?: { message: string; code?: string };
}

interface Prompt {
  tools: { name: string; description: string; schema: Body }[];
  callIds: string[];
  resultIds: string[];
  /** What tools have told the model, oldest first. */
  results: Body[];
}

/** A request, whatever its format. `text` is its whole body. */
export interface Seen extends Prompt {
  path: string;
  text: string;
  body: Body;
  headers: Record<string, string>;
  /** Aborts if the caller hangs up. */
  signal: AbortSignal;
}

interface Wire {
  provider: "openai" | "anthropic" | "compatible";
  unknownModel: number;
  keyIn(headers: Headers): string | null | undefined;
  error(status: number, message: string, code?: string): object;
  read(body: Body): Prompt;
  write(
    words: string[],
    calls: { id: string; name: string; json: string }[],
    reply: Reply,
  ): { events: string[]; ending: string[] };
}

const event = (type: string, rest: object = {}) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
const halves = (json: string) => [json.slice(0, json.length / 2), json.slice(json.length / 2)];
const ofType = (items: Body[], type: string) => items.filter((item) => item.type === type);
const parsed = (text: string) => (text.startsWith("{") ? JSON.parse(text) : text);
const toolsOf = (tools: Body[] = []) =>
  tools.map(({ name, description, parameters, input_schema }) => ({
    name,
    description,
    schema: parameters ?? input_schema,
  }));

const likeOpenAi = {
  keyIn: (headers: Headers) => headers.get("authorization")?.replace("Bearer ", ""),
  error: (_status: number, message: string, code?: string) => ({
    error: { message, type: "invalid_request_error", param: null, code: code ?? null },
  }),
};

const responses: Wire = {
  ...{ ...likeOpenAi, provider: "openai", unknownModel: 400 },
  read: ({ tools, input }) => ({
    tools: toolsOf(tools),
    callIds: ofType(input, "function_call").map((item) => item.call_id),
    resultIds: ofType(input, "function_call_output").map((item) => item.call_id),
    results: ofType(input, "function_call_output").map((item) => parsed(item.output)),
  }),
  write(words, calls, { isTooLong, isFiltered }) {
    const message = { output_index: 0, item: { type: "message", id: "msg_1", role: "assistant" } };
    const text = [
      event("response.output_item.added", message),
      ...words.map((delta) => event("response.output_text.delta", { item_id: "msg_1", output_index: 0, delta })),
      event("response.output_item.done", message),
    ];
    const uses = calls.flatMap(({ id, name, json }, index) => {
      const [output_index, item] = [index + 1, { type: "function_call", id: `fc_${id}`, call_id: id, name }];
      return [
        event("response.output_item.added", { output_index, item: { ...item, arguments: "" } }),
        ...halves(json).map((delta) =>
          event("response.function_call_arguments.delta", { item_id: item.id, output_index, delta }),
        ),
        event("response.output_item.done", { output_index, item: { ...item, arguments: json, status: "completed" } }),
      ];
    });
    const response = { id: "resp_1", created_at: 1, model: "m", usage: { input_tokens: 9, output_tokens: 9 } };
    const reason = isFiltered ? "content_filter" : "max_output_tokens";
    const incomplete = { response: { ...response, incomplete_details: { reason } } };
    return {
      events: [event("response.created", { response }), ...(words.length > 0 ? text : []), ...uses],
      ending: [
        isTooLong || isFiltered ? event("response.incomplete", incomplete) : event("response.completed", { response }),
      ],
    };
  },
};

const ANTHROPIC_ERRORS: Record<number, string> = {
  401: "authentication_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const messages: Wire = {
  ...{ provider: "anthropic", unknownModel: 404 },
  keyIn: (headers) => headers.get("x-api-key"),
  error: (status, message) => ({
    type: "error",
    error: { type: ANTHROPIC_ERRORS[status] ?? "invalid_request_error", message },
  }),
  read({ tools, messages }) {
    const blocks = messages.flatMap(({ content }: Body) => content);
    return {
      tools: toolsOf(tools),
      callIds: ofType(blocks, "tool_use").map((block) => block.id),
      resultIds: ofType(blocks, "tool_result").map((block) => block.tool_use_id),
      results: ofType(blocks, "tool_result").map((block) => parsed(block.content)),
    };
  },
  write(words, calls, { isTooLong, isFiltered }) {
    const block = (index: number, content_block: object, deltas: object[]) => [
      event("content_block_start", { index, content_block }),
      ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      event("content_block_stop", { index }),
    ];
    const text = block(
      0,
      { type: "text", text: "" },
      words.map((text) => ({ type: "text_delta", text })),
    );
    const uses = calls.flatMap(({ id, name, json }, index) =>
      block(
        index + 1,
        { type: "tool_use", id, name, input: {} },
        halves(json).map((partial_json) => ({ type: "input_json_delta", partial_json })),
      ),
    );
    const message = { id: "msg_1", model: "m", role: "assistant", usage: { input_tokens: 9, output_tokens: 1 } };
    const reason = isFiltered ? "refusal" : calls.length > 0 ? "tool_use" : "end_turn";
    const delta = { stop_reason: isTooLong ? "max_tokens" : reason };
    return {
      events: [event("message_start", { message }), event("ping"), ...(words.length > 0 ? text : []), ...uses],
      ending: [event("message_delta", { delta, usage: { output_tokens: 9 } }), event("message_stop")],
    };
  },
};

const completions: Wire = {
  ...{ ...likeOpenAi, provider: "compatible", unknownModel: 404 },
  read({ tools, messages }) {
    const results = messages.filter(({ role }: Body) => role === "tool");
    return {
      tools: toolsOf(tools?.map((tool: Body) => tool.function)),
      callIds: messages.flatMap((message: Body) => message.tool_calls ?? []).map(({ id }: Body) => id),
      resultIds: results.map((message: Body) => message.tool_call_id),
      results: results.map((message: Body) => parsed(message.content)),
    };
  },
  write(words, calls, { isTooLong, isFiltered }) {
    const chunk = (delta: object, finish_reason: string | null = null) =>
      `data: ${JSON.stringify({ id: "chat_1", created: 1, model: "m", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
    const uses = calls.flatMap(({ id, name, json }, index) => [
      chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...halves(json).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]);
    const reason = isFiltered ? "content_filter" : calls.length > 0 ? "tool_calls" : "stop";
    return {
      events: [chunk({ role: "assistant" }), ...words.map((content) => chunk({ content })), ...uses],
      ending: [chunk({}, isTooLong ? "length" : reason), "data: [DONE]\n\n"],
    };
  },
};

/** Anthropic's answer to a request that asks for no stream. */
export function wholeMessage(text: string | undefined, calls: { id: string; name: string; json: string }[]) {
  const uses = calls.map(({ id, name, json }) => ({ type: "tool_use", id, name, input: JSON.parse(json) }));
  return {
    ...{ type: "message", id: "msg_1", model: "m", role: "assistant", usage: { input_tokens: 9, output_tokens: 9 } },
    content: [...(text ? [{ type: "text", text }] : []), ...uses],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
  };
}

export const WIRES: Record<string, Wire> = {
  "/v1/responses": responses,
  "/v1/messages": messages,
  "/v1/chat/completions": completions,
};

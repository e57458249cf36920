import { type Ask, on, operationIn, overlapping, readAsk } from "./operations-proxy.ts";
import { type Defect, inVersions } from "./planting.ts";
import type { Draft, Spoiler } from "./proxy.ts";

type When = (ask: Ask, answer: Draft) => unknown;

const v1 = (spoil: Spoiler): Defect => ({ spoil, version: "0.1" });

const answering = (kind: string, when: When, status: number, json: object) =>
  on(kind, (ask, answer) => when(ask, answer) && Object.assign(answer, { status, json }));

const editingOperation = (kind: string, edit: (operation: Draft["json"], ask: Ask) => unknown) =>
  on(kind, (ask, answer) => operationIn(answer) && edit(operationIn(answer), ask));

/** Gives the other request's operation these members of the `nth` one. */
function reusing(nth: number, ...names: string[]): Spoiler {
  let source: Draft["json"];
  return on("proposal", (ask, answer) => {
    const operation = operationIn(answer);
    if (ask.nth === nth) source = operation;
    if (isOther(ask, answer)) for (const name of names) operation[name] = source[name];
  });
}

const isRacing: When = ({ underWay }) => underWay > 0;
const isRepeat: When = ({ earlier }) => earlier > 0;
const isOther: When = ({ quantity }) => quantity === 2;
const isRefused: When = (_, { status }) => status === 403;
const hasWrongRevision: When = ({ origin, approval }) => origin && origin.revision !== approval.revision;
const isOtherUser: When = ({ origin, sub }) => origin && origin.sub !== sub;
const isUndeclared: When = ({ sent }) => !sent.headers.has("poppy-extensions");
const INVALID = { error: "invalid_request" };

/** `perform` really changes the order once more. */
export function operationDefects(perform: () => Promise<void>): Record<string, Defect | Defect[]> {
  const acting = (kind: string, when: When) => on(kind, (ask, answer) => when(ask, answer) && perform());
  return {
    "operation.scenario": answering("proposal", () => true, 200, { ok: true }),
    "operation.proposal-does-nothing": [acting("proposal", () => true), v1(acting("proposal", () => true))],
    "operation.asking-again": acting("proposal", ({ nth }) => nth === 3),
    "operation.proposal-status": [
      on("proposal", (_, answer) => Object.assign(answer, { status: 409 })),
      on("proposal", (_, { headers }) => headers.set("www-authenticate", 'Bearer error="approval_required"')),
      v1(on("proposal", (_, answer) => Object.assign(answer, { status: 200 }))),
    ],
    "operation.members": [
      editingOperation("proposal", (operation) => Object.assign(operation, { expires_at: 1791487200 })),
      { version: "0.3", spoil: editingOperation("proposal", (operation) => delete operation.summary) },
      v1(editingOperation("proposal", (operation) => delete operation.result)),
    ],
    "operation.time-to-decide": editingOperation("proposal", (operation) => {
      operation.expires_at = new Date(Date.now() + 5000).toISOString();
    }),
    "operation.new-id": reusing(1, "operation_id"),
    "operation.terms-complete": reusing(2, "terms"),
    "operation.revision-per-terms": reusing(2, "operation_id", "revision"),
    "operation.only-if-declared": (sent, pass) => {
      if (sent.headers.has("poppy-session")) sent.headers.set("poppy-extensions", '"operations";v="3"');
      return pass({ headers: sent.headers });
    },
    "operation.extension-required": [
      answering("proposal", isUndeclared, 403, { error: "extension_required" }),
      ...inVersions(
        on("proposal", (_, { headers }) => headers.delete("www-authenticate")),
        "0.3",
      ),
    ],

    "operation.performed": [acting("approval", () => true), answering("approval", () => true, 500, {})],
    "operation.wrong-revision": [
      acting("approval", hasWrongRevision),
      v1(acting("approval", hasWrongRevision)),
      editingOperation("approval", (operation, { approval }) => Object.assign(operation, approval)),
    ],
    "operation.unknown-id": acting("approval", ({ origin }) => !origin),
    "operation.other-request": acting("approval", ({ origin, quantity }) => origin?.quantity !== quantity),
    "operation.malformed-approval": acting("approval", ({ approval }) => !approval.revision),
    "operation.unknown-members": rejecting(({ later_member }) => later_member),
    "operation.optional-members": rejecting(({ approved_at }) => !approved_at),
    "operation.any-input-type": rejecting(({ input_type }) => !/tap|typed|voice/.test(input_type)),
    "operation.agent-approval": answering("approval", ({ approval }) => approval.approver === "agent", 403, {
      error: "approval_declined",
    }),
    "operation.stale-terms": acting("approval", isRefused),

    "operation.repeat-once": [acting("approval", isRepeat), v1(acting("approval", isRepeat))],
    "operation.repeat-succeeds": answering("approval", isRepeat, 409, { error: "already_done" }),
    "operation.repeat-same-result": answering("approval", isRepeat, 200, { ok: true }),
    "operation.remembered": acting("approval", isRepeat),
    "operation.race-once": [overlapping(acting("approval", isRacing)), v1(overlapping(acting("approval", isRacing)))],
    "operation.race-no-failure": overlapping(answering("approval", isRacing, 409, { error: "already_used" })),
    "operation.dropped-response": acting("approval", isRepeat),
    "operation.once-across-revisions": acting("approval", (ask, answer) => ask.earlier > 1 && isOther(ask, answer)),
    "operation.once-across-versions": acting("approval", ({ sent }) => sent.headers.get("poppy-version") !== "1.0"),

    "operation.other-user": [
      acting("approval", isOtherUser),
      v1(acting("approval", (_, { status }) => status === 404)),
    ],
    "operation.other-agent": acting("approval", ({ origin, iss }) => origin?.iss !== iss),
    "operation.signed-out": acting("approval", ({ sent }) => !sent.headers.has("authorization")),
    "operation.other-session": rejectingOtherSessions(),
    "operation.result-private": answering("approval", isOtherUser, 200, { id: "ines-1001" }),
    "operation.private": answering("read", (_, { status }) => status === 404, 200, { state: "proposed" }),
    "operation.scope-to-propose": on("proposal", (_, answer) => {
      if (operationIn(answer)) return;
      answer.headers.delete("www-authenticate");
      answer.json = { error: "approval_required", operation: { operation_id: "a", revision: "b" } };
    }),
    "operation.scope-to-approve": [acting("approval", isRefused), v1(acting("approval", isRefused))],

    "operation.mcp-proposal": on("proposal", ({ isMcp }, { json }) => isMcp && delete json.result.isError),
    "operation.mcp-does-nothing": acting("proposal", ({ isMcp }) => isMcp),
    "operation.mcp-once": acting("approval", ({ isMcp, earlier }) => isMcp && earlier === 1),
    "operation.mcp-wrong-revision": acting("approval", (ask, answer) => ask.isMcp && hasWrongRevision(ask, answer)),
    "operation.mcp-other-user": acting("approval", (ask, answer) => ask.isMcp && isOtherUser(ask, answer)),
    "operation.once-across-channels": acting("approval", ({ isMcp, earlier }) => isMcp && earlier > 0),
    "operation.one-record": editingOperation("proposal", (operation, { isMcp }) => {
      if (isMcp) operation.operation_id += "_mcp";
    }),

    "operation.readable": editingOperation("read", (operation) => Object.assign(operation.terms, { fee: 5 })),
    "operation.confirmation": editingOperation("approval", (operation) => delete operation.confirmation.approved_by),
    "operation.result-summary": editingOperation("approval", (operation) => delete operation.result.summary),
    "operation.cancel": editingOperation("cancel", (operation) => Object.assign(operation, { state: "proposed" })),
    "operation.cancelled-stays": acting("approval", (_, { json }) => json.state === "cancelled"),
    "operation.succeeded-stays": editingOperation("cancel", (operation) => {
      operation.state = "cancelled";
    }),
    // Each of the two believes that it won.
    "operation.cancel-race": (sent, pass) =>
      sent.url.pathname.endsWith("/cancel") ? Response.json({ state: "cancelled" }) : pass(),
  };
}

/** Turns an approval away before the lab sees it. */
function rejecting(when: (approval: Draft["json"]) => unknown): Spoiler {
  return (sent, pass) => {
    const { approval } = readAsk(sent);
    return approval && when(approval) ? Response.json(INVALID, { status: 400 }) : pass();
  };
}

function rejectingOtherSessions(): Spoiler {
  let asker: unknown;
  return (sent, pass) => {
    const { kind, sid } = readAsk(sent);
    if (kind === "proposal") asker = sid;
    if (kind === "approval" && sid !== asker) sent.headers.delete("poppy-approval");
    return pass({ headers: sent.headers });
  };
}

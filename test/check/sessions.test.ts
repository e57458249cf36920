import { describe, expect, test } from "vitest";
import { API_SUITES } from "../../src/check/company/suites/apis/index.ts";
import { SESSION_SUITES } from "../../src/check/company/suites/sessions/index.ts";
import { API_DEFECTS } from "./api-defects.ts";
import { plantDefects, useLab } from "./planting.ts";
import { answering, editing } from "./proxy.ts";
import { SESSION_DEFECTS } from "./session-defects.ts";

const lab = useLab();

describe("Sessions", () => plantDefects(SESSION_SUITES, SESSION_DEFECTS, lab));
describe("APIs", () => plantDefects(API_SUITES, API_DEFECTS, lab));

const signedOut = { only: ["session", "delegation", "client"], versions: ["1.0"], signIn: undefined };

test("one wrong status for Session errors is one finding", async () => {
  const report = await lab.check(signedOut, SESSION_DEFECTS["session.error"] as ReturnType<typeof editing>);
  expect(report.findings.map(({ rule }) => rule)).toEqual(["session.error"]);
});

test("a Company that refuses every Session passes no check of a refusal", async () => {
  const refuseAll = answering(
    ({ headers }) => headers.has("poppy-session"),
    () => Response.json({ error: "invalid_session" }, { status: 400 }),
  );
  const report = await lab.check({ ...signedOut, only: ["session.accepted", "delegation", "client"] }, refuseAll);
  const tried = report.checks.filter(({ status }) => status !== "skip").map(({ id, status }) => [id, status]);
  expect(tried).toEqual([
    ["discovery.served", "pass"],
    ["session.accepted", "fail"],
  ]);
});

test("where nothing else verifies the header, the rules are tried at conversations", async () => {
  const bare = editing(/poppy\.json$/, ({ json }) => Object.assign(json, { apis: undefined, tasks: undefined }));
  const report = await lab.check({ ...signedOut, only: ["delegation"] }, bare);
  expect(report.checks.filter(({ status }) => status !== "pass")).toEqual([]);
});

test("a server that has only the MCP version without a handshake is checked in that one", async () => {
  const noHandshake = answering(
    ({ json }) => json?.method === "initialize",
    () => Response.json({ jsonrpc: "2.0", id: 1, error: { code: -32601, message: "Unknown method" } }, { status: 400 }),
  );
  const report = await lab.check({ only: ["mcp"], versions: ["1.0"] }, noHandshake);
  expect(report.checks.filter(({ status }) => status !== "pass")).toEqual([]);
});

test("a sign-in that lacks a tool's scope skips the signed-in checks, and fails none", async () => {
  const scenario = { scopes: ["orders:write"] };
  const report = await lab.check({ only: ["api.signed-in", "mcp.signed-in"], versions: ["1.0"], scenario });
  expect(report.checks.map(({ status }) => status)).toEqual(["pass", "skip", "skip"]);
});

import { invalidReply } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { printable } from "../../protocol/text.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import type { Skill, TaskCoverage } from "./api.ts";
import { unpack } from "./archives/unpack.ts";
import { findListing } from "./listing.ts";
import type { SkillEntry } from "./skill-index.ts";

const MAIN_FILE = "SKILL.md";

export async function readSkill(link: Link, name: string): ReturnType<TaskCoverage["readSkill"]> {
  const { skills, refusal } = await findListing(link);
  if (refusal) return refusal;
  const entry = skills.find((each) => each.name === name);
  if (!entry) {
    return { status: "failed", code: "unknown_skill", message: `There is no skill "${printable(String(name))}".` };
  }
  try {
    const skill = await fetchSkill(link, entry);
    link.trace.ok("skill", `Read the skill ${name}, and verified its digest`);
    return { status: "done", skill };
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    link.trace.refused("skill", error.message);
    return { status: "failed", code: error.code, message: error.message };
  }
}

/** 9.4: a listing earns its URL no credentials and no Session header, and nothing is unpacked before it is verified. */
async function fetchSkill({ agent }: Link, { name, description, type, url, digest }: SkillEntry): Promise<Skill> {
  const budget = agent.settings.budgets.api;
  const reply = await getFollowing(agent.network, url, budget);
  if (reply.status !== 200) throw invalidReply(reply, `answered with status ${reply.status}`);
  const { bytes } = reply;
  if ((await digestOf(bytes)) !== digest) throw invalidReply(reply, "does not have the digest that the index gives");

  const contents = type === "archive" ? await unpack(bytes, budget.maxBytes) : new Map([[MAIN_FILE, bytes]]);
  const files = [...contents].map(([path, content]) => ({ path, ...asText(content) }));
  const instructions = files.find(({ path }) => path === MAIN_FILE)?.text;
  if (instructions === undefined) throw invalidReply(reply, `has no ${MAIN_FILE} in UTF-8 at its root`);
  return { name, description, instructions, files: files.filter(({ path }) => path !== MAIN_FILE) };
}

async function digestOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256:${[...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function asText(bytes: Uint8Array): { text?: string } {
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    return {};
  }
}

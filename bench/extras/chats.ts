import { randomUUID } from "node:crypto";
import type { RawUser } from "../../test/support/raw-agent.ts";
import type { Prepared, Replica } from "./fleet.ts";

export interface Chat {
  user: RawUser;
  id: string;
}

export interface Page {
  events: { message?: { role: string; text: string } }[];
  cursor: string;
  has_more: boolean;
}

function endpointOf({ company }: RawUser): string {
  return company.poppy.agent.protocols[0].endpoint;
}

function saying(text: string): { json: object } {
  return { json: { id: randomUUID(), message: { author: { type: "agent" }, text } } };
}

/** Resolves once the Company has replied. */
export async function startChat(replica: Replica, user: RawUser): Promise<Chat> {
  const body = await replica.send(await user.prepare(`POST ${endpointOf(user)}?wait=10`, saying("Hello")), 201);
  return { user, id: JSON.parse(body).conversation_id };
}

export function message({ user, id }: Chat, text: string, query = ""): Promise<Prepared> {
  return user.prepare(`POST ${endpointOf(user)}/${id}/messages${query}`, saying(text));
}

export function read({ user, id }: Chat, query = "", accept = "application/json"): Promise<Prepared> {
  return user.prepare(`GET ${endpointOf(user)}/${id}/events${query}`, { headers: { accept } });
}

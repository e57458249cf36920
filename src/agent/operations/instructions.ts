import { z } from "zod";
import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import { conform } from "../../protocol/schema.ts";
import { isStorable } from "../../protocol/text.ts";
import type { Claim } from "../../storage/agent/approvals.ts";
import type { InstructionRow } from "../../storage/agent/instructions.ts";
import type { Link } from "../link.ts";
import { sealOf } from "../seals.ts";
import { knownAmount, readAmount, writeAmount } from "./amounts.ts";
import type { Instruction, InstructionOptions } from "./api.ts";
import { costUnder, namesEveryTerm } from "./coverage.ts";
import type { Content } from "./entries.ts";

const path = z.string().startsWith("/", 'expected a JSON Pointer, such as "/total/amount"');
const amount = z.custom<number | string>(
  (value) => readAmount(value) !== undefined,
  'expected an amount of zero or more, such as 20 or "19.99"',
);

/** Strict, since a misspelt limit would otherwise be no limit. */
const instructionOptions = z.strictObject({
  tool: z.string(),
  words: z.string().trim().min(1).max(2000),
  conditions: z
    .array(
      z.union(
        [
          z.strictObject({ path, equals: z.json() }),
          z.strictObject({ path, oneOf: z.array(z.json()).min(1) }),
          z.strictObject({ path, atMost: amount }),
          z.strictObject({ path, any: z.literal(true) }),
        ],
        'expected a path such as "/total/amount", with one of equals, oneOf, atMost and any',
      ),
    )
    .min(1),
  expiresAt: z.iso.datetime({ offset: true }).optional(),
  maxUses: z.int().min(1).optional(),
  budget: z.strictObject({ path, total: amount }).optional(),
});

/** With what its tool called when the User gave it. */
type Kept = Instruction & { target: string };

/** An instruction that covers some terms, and the change that charges it for them. */
export interface Cover {
  standing: NonNullable<Content["standing"]>;
  expiresAt: number;
  charge: NonNullable<Claim["charge"]>;
}

export async function addInstruction(link: Link, options: InstructionOptions, target: string): Promise<Instruction> {
  const { agent, company, userId } = link;
  const refuse = (problem: string): Error =>
    new PapaverError("invalid_argument", `The instruction cannot be used: ${problem}.`);
  const checked = conform(instructionOptions, options, refuse);
  if (!company.extensions.has(OPERATIONS))
    throw refuse(`${company.domain} offers no Operations, so it states no terms to check`);
  if (!company.dialect.operations.agentMayApprove)
    throw refuse(`in version ${company.dialect.version} only the User approves, each time`);
  const now = agent.clock();
  const id = randomId("ins");
  const instruction = { ...checked, id, createdAt: new Date(now).toISOString(), uses: 0, spent: "0" };
  const sealed = await seal(link, { ...instruction, target });
  await agent.store.approvals.instructions.addInstruction({
    id,
    user_id: userId,
    tool: checked.tool,
    sealed,
    version: 0,
    created_at: now,
  });
  return instruction;
}

export async function listInstructions(link: Link): Promise<Instruction[]> {
  const rows = await link.agent.store.approvals.instructions.listInstructions(link.userId);
  const kept = await Promise.all(rows.map((row) => open(link, row)));
  return kept.map(({ target, ...instruction }) => instruction);
}

/** Operations 5. A claim needs the instruction's row, so none that comes after this can rest on it. */
export async function withdraw({ agent, userId }: Link, id: string): Promise<boolean> {
  return typeof id === "string" && isStorable(id) && agent.store.approvals.instructions.withdrawInstruction(userId, id);
}

/** The oldest instruction that covers the terms. */
export async function findCover(
  link: Link,
  tool: string,
  target: string,
  terms: JsonObject,
): Promise<Cover | undefined> {
  for (const seen of await link.agent.store.approvals.instructions.listInstructions(link.userId, tool)) {
    const instruction = await open(link, seen);
    if (link.company.dialect.operations.instructionsNameEveryTerm && !namesEveryTerm(instruction, terms)) continue;
    const expiresAt = endOf(instruction);
    const cost =
      instruction.target === target && expiresAt > link.agent.clock() ? costUnder(instruction, terms) : undefined;
    if (cost === undefined) continue;
    return {
      standing: { id: instruction.id, words: instruction.words, amount: writeAmount(cost) },
      expiresAt,
      charge: { seen, sealed: await seal(link, adjusted(instruction, 1, cost)) },
    };
  }
  return undefined;
}

/** Whether the instruction that approved these terms has since been withdrawn or has expired. */
export async function hasLapsed(link: Link, { standing }: Content): Promise<boolean> {
  if (!standing) return false;
  const row = await link.agent.store.approvals.instructions.findInstruction(link.userId, standing.id);
  return !row || endOf(await open(link, row)) <= link.agent.clock();
}

function endOf({ expiresAt }: Instruction): number {
  return expiresAt ? Date.parse(expiresAt) : Infinity;
}

/**
 * Returns what an approval took, once nothing has come of it. Only the task that ended the row calls this. If that
 * dies first, the instruction allows less than the User said, and never more.
 */
export function giveBack(link: Link, content: Content): Promise<void> {
  return recount(link, content, -1);
}

/** Takes it once more, when what was thought not to have happened did. That may pass the instruction's limits. */
export function chargeAgain(link: Link, content: Content): Promise<void> {
  return recount(link, content, 1);
}

async function recount(link: Link, { standing }: Content, uses: 1 | -1): Promise<void> {
  if (!standing) return;
  const { instructions } = link.agent.store.approvals;
  for (;;) {
    const seen = await instructions.findInstruction(link.userId, standing.id);
    if (!seen) return;
    const counted = adjusted(await open(link, seen), uses, BigInt(uses) * knownAmount(standing.amount));
    if (await instructions.reviseInstruction(seen, await seal(link, counted))) return;
  }
}

function adjusted(instruction: Kept, uses: number, cost: bigint): Kept {
  return { ...instruction, uses: instruction.uses + uses, spent: writeAmount(knownAmount(instruction.spent) + cost) };
}

function seal({ agent, userId }: Link, instruction: Kept): Promise<string> {
  return agent.keyring.seal(sealOf.instruction(instruction.id, userId, instruction.tool), instruction);
}

function open({ agent, userId }: Link, { id, tool, sealed }: InstructionRow): Promise<Kept> {
  return agent.keyring.open(sealOf.instruction(id, userId, tool), sealed);
}

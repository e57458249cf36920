import { createHash } from "node:crypto";
import { MAX_NAME_LENGTH, plainName, textOf, uniqueName } from "../../openapi/names.ts";
import { printable } from "../../protocol/text.ts";
import type { Declared } from "./declared.ts";

const DIGEST_LENGTH = 8;

/**
 * A configuration grants access by name, so no name may pass to another operation when the description is reordered
 * or grows. Hence nothing is numbered, and a name that several want goes to none of them, unless it is the
 * `operationId` of exactly one.
 */
export function nameOperations(all: Declared[], warnings: string[]): Map<Declared, string> {
  const byId = Map.groupBy(all, idOf);
  const byWish = Map.groupBy(all, wishOf);
  const names = new Map<Declared, string>();
  for (const [wish, rivals] of byWish) {
    const owners = rivals.length === 1 ? rivals : (byId.get(wish) ?? []);
    if (owners[0] && owners.length === 1) names.set(owners[0], wish);
  }
  const taken = new Set(byWish.keys());
  for (const each of all.filter((declared) => !names.has(declared))) {
    const name = uniqueName(withDigest(wishOf(each), each.label), taken);
    names.set(each, name);
    warnings.push(`${printable(each.label)} is named ${name}, since ${wishOf(each)} fits another operation too.`);
  }
  return names;
}

function idOf({ operation }: Declared): string {
  return textOf(operation.operationId);
}

function wishOf(declared: Declared): string {
  const id = idOf(declared);
  const text = plainName(id) ? id : `${declared.method} ${declared.path}`;
  const name = plainName(text);
  const mayBeCut = name !== text && name.length === MAX_NAME_LENGTH;
  return mayBeCut ? withDigest(name, text) : name;
}

function withDigest(name: string, text: string): string {
  const digest = createHash("sha256").update(text).digest("hex").slice(0, DIGEST_LENGTH);
  return `${name.slice(0, MAX_NAME_LENGTH - DIGEST_LENGTH - 1)}_${digest}`;
}

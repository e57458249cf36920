import type { Dialect } from "../../dialect.ts";
import type { Link } from "../../link.ts";
import { currentSession } from "../../sessions/headers.ts";
import { readListing } from "../../tasks/listing.ts";
import { sessionTokenDialect } from "../session-tokens/index.ts";
import { readSession } from "../session-tokens/vault.ts";

/** Section numbers here are those of Spec 0.2. */
export const V0_2: Dialect = {
  // 4.2 and 4.3. With a proof the Company can choose either type of token, by what its MCP server supports.
  ...sessionTokenDialect("0.2", { audience: ({ issuer }) => issuer, provesForMcp: true }),
  // 8.
  async findListing(link) {
    const { documentUrl, published, issuer } = link.company;
    return readListing(link, documentUrl, { feedback: (issuer && published.feedback) ?? null });
  },
  feedback: { members: { kind: "missing" }, takesToken: true, sessionTokens },
};

async function sessionTokens(link: Link): Promise<string[]> {
  const session = await readSession(link, await currentSession(link));
  return session?.tokens.map(({ value }) => value) ?? [];
}

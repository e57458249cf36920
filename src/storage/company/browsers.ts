import { Store } from "../store.ts";

/** Join codes and the cookies of joined browsers (6), by their hashes. */
export class BrowserStore extends Store {
  async issueCode(hash: string, expiresAt: number): Promise<void> {
    await this.db.all(
      this.db.build
        .insertInto("papaver_browsers")
        .values({ company: this.owner, hash, state: "issued", expires_at: expiresAt }),
    );
  }

  /** Of any number of concurrent callers, one gets `true`. */
  authorizeCode(hash: string, content: object, now: number): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .updateTable("papaver_browsers")
        .set({ state: "authorized", content: JSON.stringify(content) })
        .where("company", "=", this.owner)
        .where("hash", "=", hash)
        .where("state", "=", "issued")
        .where("expires_at", ">", now)
        .returning("hash"),
    );
  }

  /** Spends a code whatever its state. Only the first caller gets what it was authorized for, if it was and is unexpired. */
  async spendCode<Content>(hash: string, now: number): Promise<Content | undefined> {
    const row = await this.db.first(
      this.#remove(hash).where("state", "!=", "joined").returning(["content", "expires_at"]),
    );
    return row?.content && row.expires_at > now ? JSON.parse(row.content) : undefined;
  }

  /** Stores a browser's cookie, in place of the one that it had. */
  async joinBrowser(hash: string, content: object, expiresAt: number, replaces = ""): Promise<void> {
    const row = {
      company: this.owner,
      hash,
      state: "joined",
      content: JSON.stringify(content),
      expires_at: expiresAt,
    } as const;
    await this.db.batch([
      this.#remove(replaces).where("state", "=", "joined"),
      this.db.build.insertInto("papaver_browsers").values(row),
    ]);
  }

  async findBrowser<Content>(hash: string, now: number): Promise<Content | undefined> {
    const row = await this.db.first(
      this.db.build
        .selectFrom("papaver_browsers")
        .select("content")
        .where("company", "=", this.owner)
        .where("hash", "=", hash)
        .where("state", "=", "joined")
        .where("expires_at", ">", now),
    );
    return row?.content ? JSON.parse(row.content) : undefined;
  }

  async updateBrowser(hash: string, content: object): Promise<void> {
    await this.db.all(
      this.db.build
        .updateTable("papaver_browsers")
        .set({ content: JSON.stringify(content) })
        .where("company", "=", this.owner)
        .where("hash", "=", hash)
        .where("state", "=", "joined"),
    );
  }

  #remove(hash: string) {
    return this.db.build.deleteFrom("papaver_browsers").where("company", "=", this.owner).where("hash", "=", hash);
  }
}

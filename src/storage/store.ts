import type { Database } from "./database.ts";
import { isReachable } from "./readiness.ts";

/** The rows of one Company or one Agent. What a method promises, one statement or one atomic batch keeps. */
export abstract class Store {
  protected readonly db: Database;
  /** The Company's identifier, or the Agent's `client_id`. */
  protected readonly owner: string;

  constructor(db: Database, owner: string) {
    this.db = db;
    this.owner = owner;
  }

  isReachable(): Promise<boolean> {
    return isReachable(this.db);
  }
}

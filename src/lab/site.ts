import type { CompanyOptions, RequestContext, Storage, TraceEvent } from "papaver/company";
import type { Shutdown } from "../local/lifetime.ts";
import type { Sql } from "../storage/sql.ts";
import type { Tables } from "./tables.ts";

/** The lab's one database. */
export interface LabDatabase {
  /** For the protocol's own state. */
  storage: Storage;
  /** The lab's own tables, brought up to date. */
  open(): Promise<Sql<Tables>>;
  close(): Promise<void>;
}

/** What the lab gives each of its sites. */
export interface SiteOptions {
  origin: string;
  /** No two sites have the same. */
  secret: readonly string[];
  database: LabDatabase;
  trustProxy: number;
  clock: () => number;
  /** Gets each protocol step of the site's Company. */
  trace?: ((event: TraceEvent) => void) | undefined;
  /** Adds the log and telemetry to its options. */
  observe?: ((options: CompanyOptions) => CompanyOptions) | undefined;
  onError: (error: unknown) => void;
}

/** What answers at one host: a store, or the playground. */
export interface Site {
  fetch(request: Request, info: RequestContext): Response | Promise<Response>;
  close(how?: Shutdown): Promise<void>;
}

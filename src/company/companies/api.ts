import type { Clock } from "../../protocol/time.ts";
import type { Storage } from "../../storage/storage.ts";
import type { Company } from "../company.ts";
import type { CompanyOptions, RequestContext } from "../options.ts";

/** One Company's options. Its storage and clock are the deployment's, and so is `onError` unless it has its own. */
export interface FoundCompany<SiteRequest = Request> extends Omit<CompanyOptions<SiteRequest>, "storage" | "clock"> {
  /** Changes whenever the rest does. Without it the Company is made anew after each lookup, with empty caches. */
  revision?: string | number | undefined;
}

/** Options of {@link createCompanies}. */
export interface CompaniesOptions<SiteRequest = Request> {
  storage: Storage;
  /**
   * The Company that has this host, such as `"shop.example"`, as its origin or among its `domains`. Give `undefined`
   * only if there is none, and throw if you cannot tell. Anybody can choose the host.
   */
  find(host: string): FoundCompany<SiteRequest> | undefined | Promise<FoundCompany<SiteRequest> | undefined>;
  /** How long an answer of `find` is used, and so how soon a change takes effect. Default: 60. */
  refreshSeconds?: number | undefined;
  /** How many are kept in memory. Any number can be served. Default: 1,000. */
  maxCompanies?: number | undefined;
  /** How many lookups a second may be of hosts that are not known to be a Company's. Default: 100. */
  unknownHostsPerSecond?: number | undefined;
  /** Default: `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
  /** Default: `Date.now`. */
  clock?: Clock | undefined;
}

/** Many Companies in one deployment. Its functions can be passed on without binding. */
export interface Companies {
  /** Answers as the Company at the request's host, with 404 if there is none, or 503 if that cannot be told. */
  fetch(request: Request, info?: RequestContext): Promise<Response>;
  /** Whether this whole URL is for `fetch`. It is while its host cannot be looked up, which must not become a 404. */
  handles(url: string | URL): Promise<boolean>;
  /** The Company at this host. Ask for each use: one that you keep goes on with its old settings. */
  get(host: string): Promise<Omit<Company, "close"> | undefined>;
  /** Makes this process look the host up again at its next request. */
  forget(host: string): void;
  /** Maintains each Company that has overdue work in storage. On Node a timer calls it; elsewhere use a cron job. */
  maintain(): Promise<void>;
  /** For a readiness probe: whether the database answers and is migrated. False once `close` has been called. */
  ready(): Promise<boolean>;
  /** Stops the timer and closes every Company, as its own `close` would. Later requests get 503. */
  close: Company["close"];
}

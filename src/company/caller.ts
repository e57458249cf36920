/** A Personal Agent. Its domain is its identity; its name and logo are only what it says about itself. */
export interface AgentIdentity {
  clientId: string;
  /** The host of `clientId`. */
  domain: string;
  name: string;
  logoUrl: string | undefined;
}

/** One User's activity through one Agent (5). */
export interface Session {
  /** Ours, and never used twice: key a cart or other Session state by it. */
  id: string;
  /** The Agent's pseudonym for its User. It is unique only together with the Agent's `clientId`. */
  userId: string;
  agentId: string | undefined;
}

/** Who sent a request, once every check has passed. */
export interface Caller {
  agent: AgentIdentity;
  session: Session;
  /** The account's ID, if the request is signed in. */
  account: string | undefined;
  /** Those of this request's token. */
  scopes: readonly string[];
}

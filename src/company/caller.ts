/** A Personal Agent. Its domain is its identity; its name and logo are only what it says about itself. */
export interface AgentIdentity {
  clientId: string;
  /** The host of `clientId`. An MCP client that registered itself has none, and this is where its sign-in returns. */
  domain: string;
  /** False for an ordinary MCP client, which has no key: any program could claim to be it. */
  verified: boolean;
  name: string;
  /** The Agent's own claim. A page that links to it tells the logo's host who is looking. */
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
  /** Missing only for an ordinary MCP client that has not signed in. */
  agent: AgentIdentity | undefined;
  /** Missing only for an ordinary MCP client. */
  session: Session | undefined;
  /** With `operatorSignatures`: the origin that signed the request, if one did. It need not be the Agent's. */
  operator?: string | undefined;
  /** The account's ID, if the request is signed in. */
  account: string | undefined;
  /** Those of this request's token. */
  scopes: readonly string[];
}

/** A Personal Agent in a Session. */
export interface SessionCaller extends Caller {
  agent: AgentIdentity;
  session: Session;
}

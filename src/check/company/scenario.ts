/** What the checker may do with a test account. */
export interface Scenario {
  /** The scopes to sign in for, where the Company lists them. Default: all that it lists. */
  scopes?: readonly string[] | undefined;
  /** Whether it may do what could reach a person at the Company: ask for a handoff, or send feedback. */
  reachStaff?: boolean | undefined;
}

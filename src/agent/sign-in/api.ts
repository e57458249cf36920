import type { CredentialField, SignInType } from "../../protocol/grants.ts";

/** Options of {@link SignIns.signIn}. */
export interface SignInOptions<Type extends SignInType = SignInType> {
  /** Those already granted are asked for again along with these, as 4.7 requires. */
  scopes: readonly string[];
  /** Default: `"direct"`, or `"device"` if only that is offered. Never `"mediated"`, which handles a password. */
  type?: Type | undefined;
  /**
   * For Direct Sign-In, a path in your app to end on. It gets the query parameter `sign_in`, which is `done`,
   * `declined` or `failed`. Without it the User sees a plain page that says so.
   */
  returnTo?: string | undefined;
}

/** A sign-in that waits for the User. Its texts are the Company's. */
export type PendingSignIn = {
  id: string;
  /** Show both with any link, code or prompt, or one Company could pose as another (4.3, Mediated Sign-In 6). */
  company: { name: string; domain: string };
  scopes: string[];
  /** RFC 3339. */
  expiresAt: string;
} & (
  | {
      type: "direct";
      /** Open it in a browser where the User is logged in to your app. */
      url: string;
    }
  | {
      type: "device";
      /** The Company's page, for a link or a QR code. It may have `userCode` filled in. */
      url: string;
      /** The same page, for the User to type on another device. */
      typedUrl: string;
      /** Always show it: the User types it there, or checks that it matches. */
      userCode: string;
    }
  | {
      type: "mediated";
      /** What to give `continueSignIn`. */
      needs: "credentials" | "code";
      /** Pick stored credentials by this alone, never by a label. */
      issuer: string;
      /** Never show back or log the value of one that is `secret`. */
      fields: CredentialField[];
      /** Where the Company says that it sent the code. */
      sentTo?: string;
    }
);

/** Where a sign-in stands. Each is plain JSON without secrets. Only `done` changes the tokens in use. */
export type SignInResult =
  /** The User may have granted fewer scopes than were asked for. */
  | { status: "done"; scopes: string[] }
  | { status: "pending"; pending: PendingSignIn }
  /** Refused at the Company, or by `rejectSignIn`. */
  | { status: "declined" }
  /** It took too long, or this User has no such sign-in at this Company. */
  | { status: "expired" }
  /** `code` is the issuer's, such as `invalid_grant` for a wrong password, or one of Papaver's. */
  | { status: "failed"; code: string; message: string };

/** The part of a connection that concerns the User's account. Any process can go on with any sign-in. */
export interface SignIns {
  /** Starts a sign-in. Tokens in use stay so until it succeeds. Throws `sign_in_unavailable` if it is not offered. */
  signIn<Type extends SignInType = "direct" | "device">(
    options: SignInOptions<Type>,
  ): Promise<Extract<PendingSignIn, { type: Type }>>;
  /** Where a sign-in stands now. Call it as often as you like: it polls for Device Sign-In only when that is due. */
  checkSignIn(id: string): Promise<SignInResult>;
  /** Checks until the sign-in has ended. Once `signal` aborts it gives `pending`, and the sign-in goes on. */
  waitForSignIn(id: string, options?: { signal?: AbortSignal | undefined }): Promise<SignInResult>;
  /** Sends what a Mediated Sign-In `needs`, and keeps none of it. Take it from your own interface, never from a model. */
  continueSignIn(id: string, answer: { credentials: Record<string, string> } | { code: string }): Promise<SignInResult>;
  /** Drops a sign-in, so that it can no longer succeed. Gives false if it is no longer pending. */
  rejectSignIn(id: string): Promise<boolean>;
  /** The sign-ins that wait for the User at this Company, soonest to expire first. */
  pendingSignIns(): Promise<PendingSignIn[]>;
  /** What the User granted, which may be less than was asked for. Empty when signed out. */
  grantedScopes(): Promise<string[]>;
  /** Stops using the account at once, and revokes its tokens. If the Company cannot be told it throws, and `maintain` tries again. */
  signOut(): Promise<void>;
}

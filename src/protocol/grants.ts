export const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";

export const JWT_BEARER_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";

export const MEDIATED = "mediated-sign-in";
export const MEDIATED_VERSION = "1";
export const MEDIATED_GRANT = "https://personalagentprotocol.org/grant/mediated-sign-in";

/** How a User signs in: 4.2, 4.3, or the Mediated Sign-In extension. */
export type SignInType = "direct" | "device" | "mediated";

/** A credential that Mediated Sign-In asks for. */
export interface CredentialField {
  /** The parameter that carries it. */
  name: string;
  /** What to ask the User for. */
  label: string;
  /** Whether it must never be shown or logged. */
  secret: boolean;
}

/** Mediated Sign-In 2: a field may not take the name of a parameter that the token request already has. */
export function isReservedField(name: string): boolean {
  return /^(grant_type|scope|resource|client_(id|secret|assertion|assertion_type)|sign_in_id|one_time_code)$/.test(
    name,
  );
}

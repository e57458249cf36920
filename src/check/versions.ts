/** Every published version, newest first. */
export const VERSIONS = ["1.0", "0.4", "0.3", "0.2", "0.1"] as const;
export type Version = (typeof VERSIONS)[number];

/** 0.2 settled much that 0.1 left open, such as malformed requests, repeated commands and what an event repeats. */
export const SINCE_0_2: readonly Version[] = ["1.0", "0.4", "0.3", "0.2"];
/** Those whose requests carry a Session JWT. */
export const JWT_VERSIONS: readonly Version[] = ["1.0", "0.4", "0.3"];
/** Those whose requests carry `Poppy-Version`. */
export const HEADER_VERSIONS: readonly Version[] = ["1.0", "0.4"];
/** Those whose requests carry a Session Token. */
export const TOKEN_VERSIONS: readonly Version[] = ["0.2", "0.1"];

export const OPERATIONS_VERSIONS: Readonly<Record<Version, string>> = {
  "1.0": "3",
  "0.4": "3",
  "0.3": "2",
  "0.2": "1",
  "0.1": "1",
};

/** The version whose rules judge a document that states this one. Any 1.x is held to 1.0 (3.4). */
export function judgedAs(stated: unknown): Version | undefined {
  if (typeof stated === "string" && /^1\.(0|[1-9]\d*)$/.test(stated)) return "1.0";
  return VERSIONS.find((version) => version === stated);
}

import { VERSIONS } from "../../../versions.ts";

/** Unless it says otherwise, a check of sign-in is an error, holds in every version and cites no requirement. */
export const MUST = { level: "error", requirements: [], versions: VERSIONS } as const;

/** 6: the one scope that the protocol defines. */
export const BROWSER_SCOPE = "poppy:browser-sign-in";

/** Operations 4, "Websites". */
export const OPERATION_HEADER = "Poppy-Operation";

/** 9.4. */
export const SKILL_INDEX_SCHEMA = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

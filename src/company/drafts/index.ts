import type { Dialect } from "../dialect.ts";
import { V0_3 } from "./v0.3/index.ts";
import { V0_4 } from "./v0.4/index.ts";

/** Nothing outside this file imports a draft, so one is dropped by deleting its folder and its mentions here. */
export const DRAFTS: readonly Dialect[] = [V0_4, V0_3];

export type DraftVersion = "0.4" | "0.3";

import type { Dialect } from "../dialect.ts";
import { V0_1 } from "./v0.1/index.ts";
import { V0_2 } from "./v0.2/index.ts";
import { V0_3 } from "./v0.3/index.ts";
import { V0_4 } from "./v0.4/index.ts";

/** Nothing outside this file imports a draft, so one is dropped by deleting its folder and its mentions here. */
export const DRAFTS: readonly Dialect[] = [V0_4, V0_3, V0_2, V0_1];

export type DraftVersion = "0.4" | "0.3" | "0.2" | "0.1";

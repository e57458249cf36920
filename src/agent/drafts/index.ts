import type { Dialect } from "../dialect.ts";
import { V0_1 } from "./v0.1/index.ts";
import { V0_2 } from "./v0.2/index.ts";
import { V0_3 } from "./v0.3/index.ts";
import { V0_4 } from "./v0.4/index.ts";

/** The versions before 1.0 that this Agent speaks. Nothing else imports a draft's folder. */
export const DRAFTS: readonly Dialect[] = [V0_4, V0_3, V0_2, V0_1];

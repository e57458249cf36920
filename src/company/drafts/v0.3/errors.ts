import type { Dialect } from "../../dialect.ts";
import { draftRefusals } from "../shared/extensions.ts";
import { OPERATIONS_V2 } from "./operations.ts";

/** 7 and 8.13. */
export const toRefusal: Dialect["toRefusal"] = draftRefusals(OPERATIONS_V2);

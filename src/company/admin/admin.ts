import type { Context } from "../context.ts";
import type { Admin } from "./api.ts";
import { readLimit } from "./arguments.ts";
import { listUnknown, settleUnknown } from "./operations.ts";

export function adminApi(company: Context): Pick<Admin, "unknownOperations" | "settle"> {
  return {
    unknownOperations: async (options) => listUnknown(company, readLimit(options)),
    settle: (id, settlement) => settleUnknown(company, id, settlement),
  };
}

import { z } from "zod";

/** How an input names one of a store's things. */
export const Id = z.string().regex(/^[\w-]{1,64}$/, "expected up to 64 letters, digits, - or _");

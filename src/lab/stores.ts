import { flowers } from "./flowers/index.ts";
import { noodles } from "./noodles/index.ts";
import type { Store } from "./store/index.ts";

/** The lab's stores, in the order in which it shows them. */
export const STORES: readonly Store[] = [noodles, flowers];

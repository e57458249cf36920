import { flowers } from "./flowers/index.ts";
import { grocery } from "./grocery/index.ts";
import { noodles } from "./noodles/index.ts";
import { stays } from "./stays/index.ts";
import type { Store } from "./store/index.ts";

/** The lab's stores, in the order in which it shows them. */
export const STORES: readonly Store[] = [noodles, grocery, flowers, stays];

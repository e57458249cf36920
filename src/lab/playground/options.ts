import type { HostedIdentity } from "papaver/agent";
import type { Planner } from "../planner.ts";

/** One of the lab's stores, as the playground knows it. */
export interface LabStore {
  origin: string;
  name: string;
  blurb: string;
  planner: Planner;
}

export interface PlaygroundOptions {
  stores: readonly LabStore[];
  /** HTML for `<!--landing-->` in the page. */
  landing?: (() => Promise<string>) | undefined;
  /** What a local playground is known by at public Companies, which cannot fetch its own identity. */
  identity?: Pick<HostedIdentity, "clientId" | "key"> | undefined;
}

/** Something that the playground will not do. Its message is for the visitor. */
export class Refusal extends Error {}

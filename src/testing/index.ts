import "../protocol/runtime.ts";

export type { Page, Rig, RigConnection, RigOptions, Visitor } from "./api.ts";
export { createRig } from "./rig.ts";

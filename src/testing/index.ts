export type { Rig, RigConnection, RigOptions, RigPage, RigVisitor } from "./api.ts";
export { createRig } from "./rig.ts";

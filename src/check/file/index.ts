export { checkFile } from "./check.ts";
export { fixFile } from "./fix.ts";
export type { CheckFileOptions } from "./options.ts";

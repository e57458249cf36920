export { checkFile } from "./check.ts";
export { fixFile } from "./fix.ts";
export type { FileCheckOptions } from "./options.ts";

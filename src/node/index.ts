export { callerOf, guard } from "./guard.ts";
export { handler } from "./handler.ts";

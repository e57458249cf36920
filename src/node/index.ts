export { callerOf, guard } from "./guard.ts";
export { handler } from "./handler.ts";
export { type NodeWebsite, website } from "./website.ts";

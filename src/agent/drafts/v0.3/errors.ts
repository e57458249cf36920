export { readReply } from "../shared/errors.ts";

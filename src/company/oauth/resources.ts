import type { Step } from "../../protocol/trace.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Parameters } from "../http/body.ts";
import type { Settings } from "../settings.ts";
import { oauthError } from "./errors.ts";

/** 4.5, RFC 8707. The domain is the only resource, and naming it gives the default token. */
export function checkResources(settings: Settings, parameters: Parameters, step: Step): void {
  if (parameters.all("resource").every((resource) => parseUrl(resource)?.href === `${settings.origin}/`)) return;
  throw oauthError(step, "invalid_target", `The only resource here is ${settings.origin}.`);
}

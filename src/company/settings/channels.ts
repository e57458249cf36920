import { misconfigured } from "../../protocol/errors.ts";
import { parseUrl } from "../../protocol/urls.ts";
import { BROWSER_SCOPE } from "../../protocol/website.ts";
import type { Definition } from "../actions/definition.ts";
import type { ConversationOptions } from "../conversations/api.ts";
import type { CompanyOptions, ScopeDefinition } from "../options.ts";
import type { WebsiteOptions } from "../website/api.ts";
import type { Auth } from "./auth.ts";

type Options = CompanyOptions<unknown>;

export function readConversations({ conversations }: Options, auth: Auth): ConversationOptions | undefined {
  if (!conversations) return undefined;
  const { description, agent, access = "session", staff } = conversations;
  if (typeof description !== "string" || !description || typeof agent !== "function") {
    throw misconfigured("conversations needs a description and an agent function.");
  }
  if (staff && typeof staff.find !== "function") throw misconfigured("conversations.staff needs a find function.");
  if (access !== "session" && (access !== "signed_in" || !auth.issuer || auth.disabled)) {
    throw misconfigured(
      'conversations.access must be "session", or "signed_in" where there is sign-in and it is not disabled.',
    );
  }
  return conversations;
}

/** 6: a Company that offers both a join and sign-in has this scope, described as what it really gives. */
export function withBrowserScope({ scopes = {}, website, signIn, auth }: Options): Options["scopes"] {
  if (!website || typeof website !== "object" || !(signIn || auth?.mediated)) return scopes;
  const scope: ScopeDefinition = website.unscoped
    ? {
        description: "Browse the website, and see and do anything that your account can do there",
        changes: "irreversible",
        personalData: true,
      }
    : {
        description: "Use the website as you, with only the other access that you allow",
        changes: "none",
        personalData: true,
      };
  const signInTypes = scopes[BROWSER_SCOPE]?.signInTypes ?? (signIn ? undefined : (["mediated"] as const));
  return { ...scopes, [BROWSER_SCOPE]: { ...scope, signInTypes } };
}

export function readWebsite(
  { website, origin }: Options,
  auth: Auth,
  actions: ReadonlyMap<string, Definition>,
  hasOtherChannel: boolean,
): WebsiteOptions<unknown> | undefined {
  if (website === undefined) return undefined;
  if (website === "disabled") {
    if (!hasOtherChannel)
      throw misconfigured('website: "disabled" needs another way in for each version: actions, apis or conversations.');
    return undefined;
  }
  if (!website || typeof website !== "object")
    throw misconfigured('website must be an object, such as {}, or "disabled".');
  const { home = "/", logout } = website;
  // Operations 2: the endpoint is listed and served only if the website can return operations.
  const operations =
    website.operations !== false && [...actions.values()].some(({ propose, confirm }) => propose && !confirm);
  if (parseUrl(home, origin)?.origin !== new URL(origin).origin)
    throw misconfigured("website.home must be a path on origin.");
  if (auth.login && "account" in auth.login && typeof logout !== "function") {
    throw misconfigured("website needs a logout function, since a signed-in join must end the browser's own login.");
  }
  return { ...website, home, operations };
}

import { issuerMetadataUrl } from "../../protocol/urls.ts";
import { register } from "../clients/registration.ts";
import type { Context } from "../context.ts";
import { documentRoutes } from "../http/documents.ts";
import type { Route } from "../http/router.ts";
import { forPeopleOnly, type Login } from "../login/login.ts";
import { pageRoute } from "../pages/error.ts";
import { hasOwnIssuer, type Settings } from "../settings.ts";
import { showConsent, takeConsent } from "./authorize.ts";
import { showConnections, takeDisconnect } from "./connections.ts";
import { startDeviceSignIn } from "./device-grant.ts";
import { showDevicePage, takeDeviceConsent, takeUserCode } from "./device-pages.ts";
import { introspect } from "./introspection.ts";
import { issuerMetadata, offersIntrospection } from "./metadata.ts";
import { pushRequest } from "./pushed-requests.ts";
import { revoke } from "./revocation.ts";
import { issueTokens } from "./token-endpoint.ts";

const post = (path: string, handle: Route["handle"]): Route => ({ method: "POST", path, handle });

export function issuerRoutes({ settings, login }: Context): Route[] {
  if (!hasOwnIssuer(settings)) return [];
  const { origin, paths, auth, servesMcpClients } = settings;
  return [
    ...documentRoutes("issuer", new URL(issuerMetadataUrl(origin)).pathname, () => issuerMetadata(settings)),
    post(paths.token, issueTokens),
    post(paths.revoke, revoke),
    ...(offersIntrospection(settings) ? [post(paths.introspect, introspect)] : []),
    ...(servesMcpClients && auth.signInTypes.has("direct") ? [post(paths.register, register)] : []),
    ...(login ? signInRoutes(settings, forPeopleOnly(login)) : []),
  ];
}

/** Direct Sign-In's routes stay under `auth.disabled`, to tell an Agent with a cached document why it is refused. */
function signInRoutes({ paths, auth }: Settings, login: Login): Route[] {
  const device = [
    post(paths.deviceStart, startDeviceSignIn),
    pageRoute("GET", paths.device, (exchange) => showDevicePage(exchange, login)),
    pageRoute("POST", paths.device, takeUserCode),
    pageRoute("POST", paths.deviceConsent, (exchange) => takeDeviceConsent(exchange, login)),
  ];
  return [
    ...login.routes,
    post(paths.push, pushRequest),
    pageRoute("GET", paths.authorize, (exchange) => showConsent(exchange, login)),
    pageRoute("POST", paths.consent, (exchange) => takeConsent(exchange, login)),
    pageRoute("GET", paths.agents, (exchange) => showConnections(exchange, login)),
    pageRoute("POST", paths.agents, (exchange) => takeDisconnect(exchange, login)),
    ...(auth.signInTypes.has("device") ? device : []),
  ];
}

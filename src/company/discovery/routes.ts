import { misconfigured } from "../../protocol/errors.ts";
import { POPPY_JSON_PATH, resourceMetadataUrl } from "../../protocol/urls.ts";
import { documentRoutes, PUBLIC } from "../http/documents.ts";
import type { Route } from "../http/router.ts";
import { servedOrigins } from "../settings/origins.ts";
import type { Settings } from "../settings.ts";
import { poppyDocument, resourceMetadata } from "./documents.ts";

/** The well-known documents of each of the Company's hosts. */
export function discoveryRoutes(settings: Settings): Route[] {
  const on = (url: string, routes: Route[]): Route[] => routes.map((route) => ({ ...route, host: new URL(url).host }));
  const resources = [
    ...servedOrigins(settings).map((resource) => ({ resource, service: undefined })),
    ...settings.services.flatMap((service) => (service.resource ? { resource: service.resource, service } : [])),
  ];
  checkDistinct(resources.map(({ resource }) => resource));
  const redirecting = [...settings.domains.values()].filter(({ mode }) => mode === "redirect");
  return [
    ...servedOrigins(settings).flatMap((origin) => on(origin, versionRoutes(settings, origin))),
    ...redirecting.flatMap(({ origin }) => on(origin, redirectRoutes(settings))),
    // 3.2: without an issuer these answer 404, which is how an Agent can tell.
    ...(settings.auth.issuer ? resources : []).flatMap(({ resource, service }) => {
      const metadata = resourceMetadata(settings, resource, service);
      return on(
        resource,
        documentRoutes("issuer", new URL(resourceMetadataUrl(resource)).pathname, () => metadata),
      );
    }),
  ];
}

/** 3.4: one version is the well-known document, and points to the others on the same host. */
function versionRoutes(settings: Settings, origin: string): Route[] {
  const { editions, domains } = settings;
  const preferred = domains.get(new URL(origin).host)?.version ?? editions[0].version;
  const others = editions.filter(({ version }) => version !== preferred);
  const listed = Object.fromEntries(others.map(({ version, paths }) => [version, origin + paths.document]));
  return editions.flatMap((edition) => {
    const isWellKnown = edition.version === preferred;
    const supported_versions = isWellKnown && others.length > 0 ? listed : undefined;
    const document = { ...poppyDocument(settings, edition, origin), supported_versions };
    const path = isWellKnown ? POPPY_JSON_PATH : edition.paths.document;
    return documentRoutes("discovery", path, () => edition.toDocument(document, settings, edition));
  });
}

/** Two resources with one metadata document could not be told apart, and neither could their tokens. */
function checkDistinct(resources: string[]): void {
  const places = resources.map((resource) => resourceMetadataUrl(resource).replace(/\?.*/s, ""));
  const clash = resources.find((_, index) => places.indexOf(places[index] ?? "") !== index);
  if (clash) throw misconfigured(`In apis, ${clash} needs a path or host of its own to have its own tokens.`);
}

function redirectRoutes({ origin }: Settings): Route[] {
  const headers = { location: origin + POPPY_JSON_PATH, ...PUBLIC };
  const handle = (): Response => new Response(null, { status: 308, headers });
  return ["GET", "HEAD"].map((method) => ({ method, path: POPPY_JSON_PATH, handle }));
}

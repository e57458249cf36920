import type { Context } from "./context.ts";
import { conversationRoutes } from "./conversations/routes.ts";
import { discoveryRoutes } from "./discovery/routes.ts";
import type { Route } from "./http/router.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { issuerRoutes } from "./oauth/routes.ts";
import { apiRoutes } from "./openapi/routes.ts";
import { confirmationRoutes } from "./operations/confirmation-page.ts";
import { taskRoutes } from "./tasks/routes.ts";
import { websiteRoutes } from "./website/website.ts";

/** All that a Company serves. */
export function companyRoutes(company: Context): Route[] {
  const { settings } = company;
  return [
    ...discoveryRoutes(settings),
    ...issuerRoutes(company),
    ...confirmationRoutes(company),
    ...settings.editions.flatMap((edition) =>
      [apiRoutes, mcpRoutes, conversationRoutes, websiteRoutes, taskRoutes, edition.routes ?? []]
        .flat()
        .flatMap((routesOf) => routesOf(settings, edition))
        .map((route) => ({ ...route, edition })),
    ),
  ];
}

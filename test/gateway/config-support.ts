import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse } from "yaml";
import { editorSchema } from "../../src/gateway/config/json-schema.ts";
import { temporaryFolder } from "../cli/process.ts";

const responses = { 200: { description: "OK" } };
const secured = (...scopes: string[]) => ({ security: [{ oauth: scopes }], responses });
const body = (...required: string[]) => {
  const properties = Object.fromEntries(required.map((name) => [name, { type: "string" }]));
  return { required: true, content: { "application/json": { schema: { type: "object", properties, required } } } };
};
const scopes = { "orders:write": "Change your orders" };

export const BOOKS = {
  openapi: "3.1.0",
  info: { title: "Fern Books", description: "Books, new and used.", version: "1" },
  servers: [{ url: "http://127.0.0.1:3000/v1" }],
  components: {
    securitySchemes: { oauth: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token", scopes } } } },
  },
  paths: {
    "/books": { get: { operationId: "listBooks", summary: "List the books", responses } },
    "/books/old": { get: { operationId: "oldBooks", deprecated: true, responses } },
    "/newsletter": { post: { operationId: "subscribe", requestBody: body("email"), responses } },
    "/orders/{id}": {
      get: { operationId: "getOrder", ...secured() },
      patch: { operationId: "changeOrder", requestBody: body("address"), ...secured("orders:write") },
      delete: { operationId: "cancelOrder", ...secured("orders:write") },
    },
    "/orders/{id}/quote": { post: { operationId: "quoteOrder", requestBody: body("address"), ...secured() } },
    "/parcels/{parcel}": { get: { operationId: "getParcel", ...secured() } },
    "/admin/stock": { get: { operationId: "stock", responses } },
    "/login": { post: { operationId: "logIn", requestBody: body("password"), responses } },
    "/webhooks/paid": { post: { operationId: "paid", responses } },
  },
};

/** A new folder with `openapi.json`, and the paths of that and of `gateway.yaml`. */
export function folderWith(description: object = BOOKS) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "openapi.json"), JSON.stringify(description));
  return { folder, openapi: join(folder, "openapi.json"), file: join(folder, "gateway.yaml") };
}

export function fitsEditorSchema(text: string) {
  return new Ajv({ strict: false, logger: false }).validate(editorSchema(), parse(text, { merge: true }));
}

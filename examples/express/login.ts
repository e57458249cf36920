// A demonstration, and no real login: anyone may enter as the one customer. Your own login takes its place.
import { randomUUID } from "node:crypto";
import type { Request } from "express";
import session from "express-session";

type Customer = { id: string; name: string };

declare module "express-session" {
  interface SessionData {
    customer: Customer;
  }
}

export const sessions = session({
  secret: randomUUID(),
  resave: false,
  saveUninitialized: false,
  cookie: { sameSite: "lax" },
});

export function currentCustomer(req: Request): Customer | undefined {
  return req.session.customer;
}

export function logIn(req: Request): void {
  req.session.customer = { id: "ines", name: "Ines" };
}

/** Only a path on this site, so that a link to the login cannot lead elsewhere. */
export function localPath(next: unknown): string {
  return typeof next === "string" && /^\/\w/.test(next) ? next : "/";
}

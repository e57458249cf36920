// A demonstration, and no real login: anyone may enter as the one customer. Your own login takes its place.
import { cookies } from "next/headers";

export async function currentCustomer(): Promise<{ id: string; name: string } | undefined> {
  return (await cookies()).has("logged_in") ? { id: "ines", name: "Ines" } : undefined;
}

export async function logIn(): Promise<void> {
  (await cookies()).set("logged_in", "yes", { httpOnly: true, sameSite: "lax" });
}

/** Only a path on this site, so that a link to the login cannot lead elsewhere. */
export function localPath(next: unknown): string {
  return typeof next === "string" && /^\/\w/.test(next) ? next : "/";
}

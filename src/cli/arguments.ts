import { InvalidArgumentError } from "commander";
import { type Domain, parseDomain } from "../lab/domain.ts";

export function portArgument(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number up to 65535.");
  return Number(text);
}

export function domainArgument(text: string): Domain {
  const domain = parseDomain(text);
  if (!domain)
    throw new InvalidArgumentError(
      "Give a name such as lab.example.com or localhost:4400, not a URL or an IP address.",
    );
  return domain;
}

export function textArgument(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

/** Names with commas between. The flag may also be repeated. */
export function listArgument(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => textArgument(name).trim())];
}

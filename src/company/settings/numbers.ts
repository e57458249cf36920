import type { Budget } from "../../net/network.ts";
import { misconfigured } from "../../protocol/errors.ts";
import { withDefaults } from "../../protocol/numbers.ts";
import { SECOND } from "../../protocol/time.ts";
import type { Lifetimes, Limits } from "../options.ts";

const DEFAULT_LIMITS: Limits = {
  bodyBytes: 1024 * 1024,
  bodySeconds: 30,
  operationInputBytes: 64 * 1024,
  jsonDepth: 64,
  jsonValues: 50_000,
  jwtBytes: 16 * 1024,
  metadataBytes: 100_000,
  metadataSeconds: 5,
  metadataFetches: 500,
  requestsPerUser: 600,
  requestsPerClient: 60_000,
  unverifiedRequests: 300,
  newSessions: 3000,
  newSignIns: 1000,
  refreshesPerGrant: 60,
  codesPerHour: 10,
  guesses: 10,
  messageCharacters: 32_000,
  messageDataBytes: 64 * 1024,
  contextBytes: 16 * 1024,
  conversationEvents: 10_000,
  queuedRequests: 100,
  waitSeconds: 30,
  readsPerUser: 50,
  readsPerAddress: 2000,
};

const DEFAULT_LIFETIMES: Lifetimes = {
  session: 24 * 60 * 60,
  accessToken: 60 * 60,
  grant: 90 * 24 * 60 * 60,
  code: 60,
  signIn: 10 * 60,
  devicePoll: 5,
  operation: 15 * 60,
  run: 20,
  turn: 2 * 60,
  conversation: 30 * 24 * 60 * 60,
};

/** A timer that is set for much longer overflows, and fires at once. */
const MAX_TIMEOUT_SECONDS = 24 * 60 * 60;

export function readNumbers(given: {
  limits?: Partial<Limits> | undefined;
  lifetimes?: Partial<Lifetimes> | undefined;
}): { limits: Limits; lifetimes: Lifetimes } {
  const limits = withDefaults("limits", DEFAULT_LIMITS, given.limits);
  const lifetimes = withDefaults("lifetimes", DEFAULT_LIFETIMES, given.lifetimes);
  checkTimeout("limits.bodySeconds", limits.bodySeconds);
  checkTimeout("limits.metadataSeconds", limits.metadataSeconds);
  checkTimeout("lifetimes.run", lifetimes.run);
  return { limits, lifetimes };
}

function checkTimeout(option: string, seconds: number): void {
  if (seconds > MAX_TIMEOUT_SECONDS) throw misconfigured(`${option} must be at most ${MAX_TIMEOUT_SECONDS} seconds.`);
}

/** What one fetch of a peer's metadata or keys may take. */
export function metadataBudget({ metadataBytes, metadataSeconds }: Limits): Budget {
  return { name: "metadataBytes", maxBytes: metadataBytes, timeoutMs: metadataSeconds * SECOND };
}

import type { Suite } from "../../check.ts";
import { CLOSING } from "./closing.ts";
import { DIRECT } from "./direct.ts";
import { HANDOFF } from "./handoff.ts";
import { MALFORMED } from "./malformed.ts";
import { MESSAGES } from "./messages.ts";
import { OWNERSHIP } from "./ownership.ts";
import { READING } from "./reading.ts";
import { RETRIES } from "./retries.ts";
import { SENDING } from "./sending.ts";
import { STREAMING } from "./streaming.ts";
import { tidily } from "./talks.ts";
import { WAITING } from "./waiting.ts";

const CHECKS = [
  SENDING,
  MESSAGES,
  READING,
  WAITING,
  STREAMING,
  RETRIES,
  MALFORMED,
  OWNERSHIP,
  HANDOFF,
  DIRECT,
  CLOSING,
];

/** One suite, since its checks take turns in the conversations that they share. */
export const CONVERSATION_SUITES: readonly Suite[] = [{ checks: tidily(CHECKS.flat()) }];

import type { Suite } from "../../check.ts";
import { ACCOUNT_TOKENS } from "./account-tokens.ts";
import { ASSERTIONS } from "./assertions.ts";
import { CODES } from "./codes.ts";
import { DEVICE, DEVICE_LINK } from "./device.ts";
import { DIRECT } from "./direct.ts";
import { DPOP } from "./dpop.ts";
import { MEDIATED } from "./mediated.ts";
import { PAR } from "./par.ts";
import { REFRESH } from "./refresh.ts";
import { REVOCATION, SIGN_OUT } from "./revocation.ts";
import { SCOPES } from "./scopes.ts";
import { TOKEN_RESPONSES } from "./tokens.ts";

export const SIGN_IN_SUITES: readonly Suite[] = [
  ASSERTIONS,
  DIRECT,
  CODES,
  PAR,
  DEVICE,
  DEVICE_LINK,
  MEDIATED,
  SCOPES,
  TOKEN_RESPONSES,
  REFRESH,
  ACCOUNT_TOKENS,
  DPOP,
  REVOCATION,
  SIGN_OUT,
];

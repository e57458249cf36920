import { serializeChallenge } from "../../../protocol/challenges.ts";
import { OPERATIONS } from "../../../protocol/operations.ts";
import { ProtocolError } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { acceptedSchemes } from "../../tokens/challenges.ts";
import { OPERATIONS_V2 } from "./operations.ts";

/** 7 and 8.13. */
export function toRefusal(refusal: ProtocolError, { company, service }: Exchange): ProtocolError {
  const { step, status, code, message } = refusal;
  if (code === "request_id_conflict") return new ProtocolError(step, status, "message_id_conflict", message);
  if (code !== "extension_required") return refusal;
  const description = `This action needs approval. List ${OPERATIONS} version ${OPERATIONS_V2} in the client metadata.`;
  const challenges = acceptedSchemes(company.settings, service).map((scheme) =>
    serializeChallenge(scheme, { error: code, extension: OPERATIONS }),
  );
  return new ProtocolError(step, status, code, description, {
    members: { extension: OPERATIONS },
    headers: { "www-authenticate": challenges.join(", ") },
  });
}

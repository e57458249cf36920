import { serializeChallenge } from "../../../protocol/challenges.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../../../protocol/operations.ts";
import type { Dialect } from "../../dialect.ts";
import { ProtocolError } from "../../http/errors.ts";
import { acceptedSchemes } from "../../tokens/challenges.ts";

/* For the drafts whose Agents list their extensions in client metadata. `version` is the draft's version of Operations. */

export function listedExtensions(version: string): Dialect["extensionsOf"] {
  return (_, { extensions }) => {
    const declared = new Map(extensions);
    if (declared.get(OPERATIONS) === version) declared.set(OPERATIONS, OPERATIONS_VERSION);
    else declared.delete(OPERATIONS);
    return declared;
  };
}

/** They also call a request's ID a message's, and put `extension_required` in a challenge. */
export function draftRefusals(version: string): Dialect["toRefusal"] {
  return (refusal, { company, edition: { callers }, service }) => {
    const { step, status, code, message } = refusal;
    if (code === "request_id_conflict") return new ProtocolError(step, status, "message_id_conflict", message);
    if (code !== "extension_required") return refusal;
    const description = `This action needs approval. List ${OPERATIONS} version ${version} in the client metadata.`;
    const schemes = callers ? [callers.schemeAt(service)] : acceptedSchemes(company.settings, service);
    const challenges = schemes.map((scheme) => serializeChallenge(scheme, { error: code, extension: OPERATIONS }));
    return new ProtocolError(step, status, code, description, {
      members: { extension: OPERATIONS },
      headers: { "www-authenticate": challenges.join(", ") },
    });
  };
}

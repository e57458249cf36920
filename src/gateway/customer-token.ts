import type { Company } from "papaver/company";

/**
 * Sends one request with the customer's own access token, for `Authorization: Bearer`. If the upstream answers 401,
 * the token is renewed and `send` is called once more. What this throws, other than what `send` threw, is the
 * Company's own answer (503, or "sign in again") and means that the upstream did nothing: let it pass out of
 * `propose`, `run` and `recover` as it is.
 */
export async function withCustomerToken<Answer extends { status: number }>(
  company: Pick<Company, "providerToken">,
  account: string,
  send: (token: string) => Promise<Answer>,
): Promise<Answer> {
  const token = await company.providerToken(account);
  const answer = await send(token);
  if (answer.status !== 401) return answer;
  const renewed = await company.providerToken(account, { refused: token });
  return renewed === token ? answer : send(renewed);
}

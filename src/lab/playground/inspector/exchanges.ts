import type { Exchange as RawExchange } from "../../../net/exchanges.ts";
import type { Exchange, HttpMessage } from "../view.ts";
import { Masker } from "./masks.ts";
import { purposeOf } from "./purposes.ts";

const MAX_HEADERS = 30;
const MAX_LINE = 500;
/** More than is ever kept, so that a secret which this cuts in two is cut off later. */
const MAX_READ = 256_000;

/** The only form in which an exchange is kept: masked first, and then cut to `maxBody` characters. */
export function maskExchange(raw: RawExchange, company: string, now: number, maxBody: number): Exchange {
  const masker = new Masker();
  const line = (text: string): string => masker.withoutEchoes(text).slice(0, MAX_LINE);
  const mask = ({ headers, body }: RawExchange["request"], hasCode: boolean): RawExchange["request"] => ({
    headers: headers.slice(0, MAX_HEADERS).map(([name, value]) => [name, masker.header(name, value)]),
    body: masker.body(body.slice(0, MAX_READ), hasCode),
  });
  const finish = ({ headers, body }: RawExchange["request"]): HttpMessage => {
    const whole = masker.withoutEchoes(body);
    return {
      headers: headers.map(([name, value]) => [line(name), line(value)]),
      body: whole.slice(0, maxBody),
      isCut: whole.length > maxBody,
    };
  };

  const target = masker.text(raw.url, "url");
  const request = mask(raw.request, true);
  const response = raw.response && { ...mask(raw.response, raw.response.status < 400), status: raw.response.status };
  return {
    at: new Date(now - raw.milliseconds).toISOString(),
    milliseconds: Math.round(raw.milliseconds),
    company,
    ...purposeOf(raw),
    method: raw.method,
    target: line(target),
    request: finish(request),
    response: response ? { ...finish(response), status: response.status } : null,
    error: raw.error === undefined ? null : line(raw.error),
    jwts: masker.jwts,
  };
}

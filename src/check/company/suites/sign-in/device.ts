import { nameOf } from "../../../../net/network.ts";
import { randomSecret } from "../../../../protocol/ids.ts";
import { quote } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { SINCE_0_2 } from "../../../versions.ts";
import type { Suite } from "../../check.ts";
import { isSuccess } from "../../kit/answers.ts";
import { Browser } from "../../kit/browser.ts";
import {
  approveByForms,
  askForDevice,
  awaitDecision,
  type Device,
  foreignLinks,
  isPositive,
  linkHosts,
  poll,
  startDevice,
} from "../../kit/device.ts";
import { grantIn, needAuto } from "../../kit/grants.ts";
import { newSession } from "../../kit/sessions.ts";
import { type Fixture, fixture, given, type Visit } from "../../kit/visit.ts";
import { MUST } from "./must.ts";
import { atIssuer, expectError, expectRefusal, NO_ASSERTION, strangerTo } from "./steps.ts";

const started: Fixture<Device> = fixture("a Device Sign-In", async (visit) => startDevice(await newSession(visit)));

/** Each check polls a request of its own for the first time, so that none has to wait out an interval. */
async function startAnother(visit: Visit): Promise<Device> {
  return given("a Device Sign-In", startDevice((await started(visit)).session));
}

/** Its browser is logged in, and has approved these scopes. */
const finished: Fixture<{ device: Device; browser: Browser }> = fixture("an approved Device Sign-In", async (visit) => {
  needAuto(visit);
  const [device, browser] = [await startAnother(visit), new Browser(visit.probe)];
  grantIn(await approveByForms(device, browser), device);
  return { device, browser };
});

export const DEVICE: Suite = atIssuer([
  {
    ...MUST,
    id: "device.response",
    title: "A device request gets its codes, its link and its lifetime.",
    fix: "Answer with device_code, user_code, verification_uri and expires_in, with times as numbers (RFC 8628 §3.2).",
    async run(visit) {
      const { expires_in, interval = 5 } = (await started.judged(visit)).answer.body;
      demand(isPositive(expires_in), `The device request's expires_in is ${quote(expires_in)}.`);
      demand(typeof interval === "number" && interval >= 0, `The device request's interval is ${quote(interval)}.`);
    },
  },
  {
    ...MUST,
    id: "device.code-private",
    title: "What the User is shown does not hold the device_code.",
    level: "warning",
    fix: "Put only the user_code in links. Whoever holds the device_code gets the tokens (RFC 8628 §3.3).",
    async run(visit) {
      const { url, userCode, deviceCode } = await started(visit);
      const shown = `${url} ${userCode}`;
      demand(
        !shown.includes(deviceCode) && !shown.includes(encodeURIComponent(deviceCode)),
        "The link or the user_code holds the device_code.",
      );
    },
  },
  {
    ...MUST,
    id: "device.authenticated",
    title: "A device request needs a client assertion.",
    requirements: ["1.0/4.1-h"],
    fix: "Authenticate the client there as you do at the token endpoint (RFC 8628 §3.1).",
    run: async (visit) =>
      expectRefusal(await askForDevice(await started(visit), NO_ASSERTION), "With no client assertion"),
  },
  {
    ...MUST,
    id: "device.pending",
    title: "A poll gets authorization_pending until the User decides.",
    fix: "Answer 400 authorization_pending or slow_down. Any other error makes the Agent give up (RFC 8628 §3.5).",
    async run(visit) {
      expectError(
        await poll(await startAnother(visit)),
        "Polled before any decision",
        "authorization_pending",
        "slow_down",
      );
    },
  },
  {
    ...MUST,
    id: "device.unknown",
    title: "An unknown device_code ends the polling.",
    fix: "Answer a device_code that you do not know with 400 invalid_grant or expired_token.",
    async run(visit) {
      const answer = await poll({ ...(await started(visit)), deviceCode: randomSecret("unknown") });
      expectError(answer, "Given an unknown device_code", "invalid_grant", "expired_token");
    },
  },
  {
    ...MUST,
    id: "device.completes",
    title: "An approved Device Sign-In gives tokens.",
    requirements: ["1.0/4.7-o"],
    fix: "Once the User approves, answer the poll with an access token and a refresh token.",
    run: finished.judged,
  },
  {
    ...MUST,
    id: "device.link-approves-nothing",
    title: "Opening the link does not approve the request.",
    requirements: ["1.0/4.3-h", "0.1/4.6-a"],
    fix: "Show a consent page, and approve only when its form is posted, also for a User who approved before.",
    async run(visit) {
      const isAuto = visit.options.signIn === "auto";
      const browser = isAuto ? (await finished(visit)).browser : new Browser(visit.probe);
      const device = await startAnother(visit);
      await given("the device's page", browser.open({ url: device.url }));
      demand(!isSuccess(await poll(device)), "After the link was only opened, a poll gave tokens.");
      if (!isAuto) skip("It can be shown only with a browser that is logged in. Use --sign-in auto.");
    },
  },
  {
    ...MUST,
    id: "device.once",
    title: "A device_code gives tokens once.",
    fix: "Mark a device_code as used when it gives tokens, and then answer invalid_grant.",
    async run(visit) {
      expectRefusal(await awaitDecision((await finished(visit)).device), "Polled again after it gave tokens");
    },
  },
  {
    ...MUST,
    id: "device.client",
    title: "A device_code gives tokens only to the client that asked for it.",
    fix: "Keep the client_id with the device_code, and compare it with the client that polls.",
    async run(visit) {
      await finished(visit);
      const device = await startAnother(visit);
      const answer = await approveByForms({ ...device, session: await strangerTo(device.session) });
      expectRefusal(answer, "Polled with another client's device_code");
    },
  },
]);

/** Apart from the others, since versions differ in the hosts that they allow. */
export const DEVICE_LINK: Suite = {
  checks: [
    {
      ...MUST,
      id: "device.link-host",
      title: "The device's link is on the Company's own host.",
      versions: SINCE_0_2,
      fix: "Serve the page on the issuer's host, your domain or a subdomain of either. Agents show no other link.",
      async run(visit) {
        const [link] = foreignLinks(await started(visit), await linkHosts(visit));
        demand(link === undefined, `The link ${nameOf(link ?? "")} is on neither the issuer's host nor the domain.`);
      },
    },
  ],
};

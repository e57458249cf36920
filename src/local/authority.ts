// The certificate library needs this to be loaded first.
import "reflect-metadata";
import { join } from "node:path";
import { AsnConvert } from "@peculiar/asn1-schema";
import {
  GeneralName,
  GeneralSubtree,
  GeneralSubtrees,
  id_ce_nameConstraints,
  NameConstraints,
} from "@peculiar/asn1-x509";
import * as x509 from "@peculiar/x509";
import { messageOf, misconfigured } from "../protocol/errors.ts";
import { DAY } from "../protocol/time.ts";
import { isWithin } from "../protocol/urls.ts";
import { keepFile, readOrCreateSecret } from "./files.ts";
import { authorityCertificatePath, checkHome } from "./home.ts";

/** Reserved by RFC 6761, so whoever trusts the authority puts no real site at risk. */
const DOMAINS = ["localhost", "test"];
const ALGORITHM = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

/** The local certificate authority. */
export interface Authority {
  /** Of `ca.pem`, the file to trust. */
  certificatePath: string;
  /** A server's key and certificate chain, as `node:https` takes them. Node accepts no `*.localhost`: name each host. */
  issue(hostnames: readonly string[]): Promise<{ key: string; cert: string }>;
}

interface Signer {
  certificate: x509.X509Certificate;
  key: CryptoKey;
}

/** Whether clients accept the authority's word on this host. */
export function canVouchFor(hostname: string): boolean {
  return DOMAINS.some((domain) => isWithin(hostname, domain));
}

/** Opens the authority in a home folder, and makes it on first use. */
export async function openAuthority(home: string): Promise<Authority> {
  checkHome(home);
  // Key and certificate share one file, so that processes that start together cannot each win half.
  const keyPath = join(home, "ca-key.pem");
  const signer = await readSigner(await readOrCreateSecret(keyPath, createAuthority)).catch((error: unknown) => {
    throw misconfigured(`${keyPath} cannot be used (${messageOf(error)}). Delete it to get a new authority.`);
  });
  const certificatePath = authorityCertificatePath(home);
  await keepFile(certificatePath, pemOf(signer.certificate));
  return { certificatePath, issue: (hostnames) => issue(signer, hostnames) };
}

async function createAuthority(): Promise<string> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: `CN=Papaver local authority ${crypto.randomUUID().slice(0, 8)}`,
    keys,
    signingAlgorithm: ALGORITHM,
    ...validFor(3650),
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign | x509.KeyUsageFlags.cRLSign, true),
      nameConstraints(),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return (await exportKey(keys.privateKey)) + pemOf(certificate);
}

/** RFC 5280 §4.2.1.10. A kind of name that is not mentioned is unconstrained, so IP addresses are excluded outright. */
function nameConstraints(): x509.Extension {
  const subtrees = (names: Partial<GeneralName>[]): GeneralSubtrees =>
    new GeneralSubtrees(names.map((name) => new GeneralSubtree({ base: new GeneralName(name) })));
  const constraints = new NameConstraints({
    permittedSubtrees: subtrees(DOMAINS.map((dNSName) => ({ dNSName }))),
    excludedSubtrees: subtrees([{ iPAddress: "0.0.0.0/0" }, { iPAddress: "::/0" }]),
  });
  return new x509.Extension(id_ce_nameConstraints, true, AsnConvert.serialize(constraints));
}

async function readSigner(pem: string): Promise<Signer> {
  const [key, certificate] = x509.PemConverter.decode(pem);
  if (!key || !certificate) throw new Error("it does not hold a key and a certificate");
  const signer = {
    certificate: new x509.X509Certificate(certificate),
    key: await crypto.subtle.importKey("pkcs8", key, ALGORITHM, false, ["sign"]),
  };
  if (signer.certificate.notAfter < new Date()) throw new Error("it has expired");
  return signer;
}

async function issue(signer: Signer, hostnames: readonly string[]): ReturnType<Authority["issue"]> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.create({
    subject: "O=Papaver local server",
    issuer: signer.certificate.subjectName,
    publicKey: keys.publicKey,
    signingKey: signer.key,
    signingAlgorithm: ALGORITHM,
    ...validFor(365),
    extensions: [
      new x509.BasicConstraintsExtension(false, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
      new x509.SubjectAlternativeNameExtension(hostnames.map((value) => ({ type: "dns" as const, value }))),
      await x509.AuthorityKeyIdentifierExtension.create(signer.certificate.publicKey),
    ],
  });
  return { key: await exportKey(keys.privateKey), cert: pemOf(certificate) + pemOf(signer.certificate) };
}

function newKeys(): Promise<CryptoKeyPair> {
  return crypto.subtle.generateKey(ALGORITHM, true, ["sign", "verify"]);
}

/** From yesterday, for a client whose clock is behind. */
function validFor(days: number): { notBefore: Date; notAfter: Date } {
  return { notBefore: new Date(Date.now() - DAY), notAfter: new Date(Date.now() + days * DAY) };
}

async function exportKey(key: CryptoKey): Promise<string> {
  return `${x509.PemConverter.encode(await crypto.subtle.exportKey("pkcs8", key), "PRIVATE KEY")}\n`;
}

function pemOf(certificate: x509.X509Certificate): string {
  return `${certificate.toString("pem")}\n`;
}

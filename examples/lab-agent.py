"""A Personal Agent of 1.0 for the lab, which needs only the standard library and openssl.

It gets an identity, signs in and reads the orders: python3 lab-agent.py localhost:4400
To stay short, it leaves out the checks of the discovery documents (section 3) that a real Agent must make.
"""

import base64, hashlib, json, secrets, socket, subprocess, sys, tempfile, time
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import Request, urlopen

lab, store = f"http://{sys.argv[1]}", f"http://noodles.{sys.argv[1]}"
resolve = socket.getaddrinfo  # Not every system knows *.localhost.
socket.getaddrinfo = lambda host, *rest: resolve("127.0.0.1" if host.endswith(".localhost") else host, *rest)

def fetch(url, form=None, headers={}):
    return json.load(urlopen(Request(url, None if form is None else urlencode(form).encode(), headers)))

def b64(data): return base64.urlsafe_b64encode(data).rstrip(b"=").decode()
def sha256(text): return b64(hashlib.sha256(text.encode()).digest())
def openssl(*args, data=b""): return subprocess.run(["openssl", *args], input=data, capture_output=True, check=True).stdout

def jwt(pem, header, **claims):
    claims = {"iss": me["client_id"], "iat": int(time.time()), "jti": secrets.token_urlsafe(), **claims}
    text = ".".join(b64(json.dumps(part).encode()) for part in ({"alg": "ES256", **header}, claims))
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/key.pem", "wb") as key: key.write(pem)
        der = openssl("dgst", "-sha256", "-sign", key.name, data=text.encode())
    r, s = der[4 : 4 + der[3]], der[6 + der[3] :]  # JWS wants both numbers bare, 32 bytes each.
    return text + "." + b64(r[-32:].rjust(32, b"\0") + s[-32:].rjust(32, b"\0"))

me = fetch(f"{lab}/identities", {"name": "Python Agent"})
my_key, callback, soon = me["private_pem"].encode(), me["redirect_uris"][-1], lambda: int(time.time()) + 60

# 3: discovery.
poppy = fetch(f"{store}/.well-known/poppy.json")
issuer = fetch(poppy["auth"]["issuer"] + "/.well-known/oauth-authorization-server")
api = fetch(next(api["url"] for api in poppy["apis"] if api["type"] == "openapi"))["servers"][0]["url"]

# 4.2: Direct Sign-In.
state, verifier = secrets.token_urlsafe(), secrets.token_urlsafe()
client = {"client_id": me["client_id"], "redirect_uri": callback}
print("Open", issuer["authorization_endpoint"] + "?" + urlencode({
    **client, "response_type": "code", "scope": "orders:read", "state": state, "prompt": "consent",
    "code_challenge": sha256(verifier), "code_challenge_method": "S256"}))
back = parse_qs(urlsplit(input("Paste the address where you end up: ")).query)
if back["state"] != [state] or back["iss"] != [issuer["issuer"]]: sys.exit("That is another sign-in.")
token = fetch(issuer["token_endpoint"], {
    **client, "grant_type": "authorization_code", "code": back["code"][0], "code_verifier": verifier,
    "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
    "client_assertion": jwt(my_key, {"kid": me["kid"]}, sub=me["client_id"], aud=issuer["issuer"], exp=soon()),
})["access_token"]

# 5.2: the Agent's key delegates to a key for this User, which signs each request.
user_key = openssl("ecparam", "-name", "prime256v1", "-genkey", "-noout")
point = openssl("ec", "-pubout", "-outform", "DER", data=user_key)[-64:]
jwk = {"kty": "EC", "crv": "P-256", "x": b64(point[:32]), "y": b64(point[32:])}
delegation = jwt(my_key, {"typ": "poppy-delegation+jwt", "kid": me["kid"]}, cnf={"jwk": jwk}, exp=soon())
thumbprint = sha256(json.dumps(jwk, sort_keys=True, separators=(",", ":")))
session = jwt(user_key, {"typ": "poppy-session+jwt", "kid": thumbprint, "poppy_dlg": delegation},
    aud=issuer["issuer"], sub=secrets.token_urlsafe(), sid=secrets.token_urlsafe(),
    htm="GET", htu=f"{api}/orders", ath=sha256(token))
headers = {"Poppy-Version": "1.0", "Poppy-Session": session, "Authorization": f"Bearer {token}"}
print(json.dumps(fetch(f"{api}/orders", headers=headers), indent=2))

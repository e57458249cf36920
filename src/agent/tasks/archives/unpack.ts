import { type Bytes, badArchive, inflate, type Member, tooLarge } from "./members.ts";
import { readTar } from "./tar.ts";
import { readZip } from "./zip.ts";

const MAX_MEMBERS = 1000;
const MAX_PATH = 1024;
const MAX_DEPTH = 32;

/** The files of a `.tar.gz` or `.zip` by path, in memory, under the safety rules that 9.4 refers to. */
export async function unpack(archive: Bytes, maxBytes: number): Promise<Map<string, Bytes>> {
  const members = new Map<string, Member>();
  let count = 0;
  for await (const member of await membersOf(archive, maxBytes)) {
    if (++count > MAX_MEMBERS) throw badArchive(`has more than ${MAX_MEMBERS} entries`);
    const path = safePath(member.path);
    if (member.kind === "directory") continue;
    if (!path || members.has(path)) throw badArchive("has an empty or a repeated path");
    members.set(path, member);
  }
  const files = new Map<string, Bytes>();
  let size = 0;
  for (const [path, member] of members) {
    const source = member.kind === "file" ? member : members.get(targetOf(path, member, members));
    // A link is read only if it leads straight to a file.
    if (source?.kind !== "file") continue;
    size += source.content.length;
    if (size > maxBytes) throw tooLarge();
    files.set(path, source.content);
  }
  return files;
}

/** The verified bytes say what they are, so a wrong `Content-Type` or file name does no harm. */
async function membersOf(archive: Bytes, maxBytes: number): Promise<Iterable<Member> | AsyncIterable<Member>> {
  if (archive[0] === 0x1f && archive[1] === 0x8b) return readTar(await inflate("gzip", archive, maxBytes));
  if (archive[0] === 0x50 && archive[1] === 0x4b) return readZip(archive, maxBytes);
  throw badArchive("is neither .tar.gz nor .zip");
}

/** Windows' spellings count too, since an app may write the files out. */
function segmentsOf(path: string): string[] {
  if (path.length > MAX_PATH || /\p{Cc}/u.test(path)) throw badArchive("has a path that is too long or unprintable");
  const segments = path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
  // Without its dot, "./c:/a" would name a drive.
  if (/^[/\\]/.test(path) || /^[a-z]:/i.test(segments[0] ?? "")) throw badArchive("has an absolute path");
  if (segments.length > MAX_DEPTH) throw badArchive("has a path that is too deep");
  return segments;
}

function safePath(path: string): string {
  const segments = segmentsOf(path);
  if (segments.includes("..")) throw badArchive('has a path with ".."');
  return segments.join("/");
}

/** A symbolic link starts from its own folder, and a hard link from the root. */
function targetOf(path: string, link: Member, members: ReadonlyMap<string, Member>): string {
  if (!("target" in link)) return path;
  const start = link.kind === "symlink" ? path.split("/").slice(0, -1) : [];
  const walked: string[] = [];
  for (const segment of [...start, ...segmentsOf(link.target)]) {
    // Past another link, ".." no longer undoes the step before it.
    if (members.get(walked.join("/"))?.kind === "symlink") throw badArchive("has a link that goes through another");
    if (segment !== "..") walked.push(segment);
    else if (walked.pop() === undefined) throw badArchive("has a link that leads outside the skill");
  }
  return walked.join("/");
}

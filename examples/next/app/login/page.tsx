import { redirect } from "next/navigation";
import { localPath, logIn } from "../../lib/login";
import { company } from "../../lib/poppy";

async function submit(form: FormData) {
  "use server";
  await logIn();
  redirect(localPath(form.get("next")));
}

export default async function Login({ searchParams }: PageProps<"/login">) {
  const next = localPath((await searchParams).next);
  const agent = await company.agentSigningIn(next);
  return (
    <form action={submit}>
      {agent && (
        <p>
          The Agent at <b>{agent.domain}</b> asks to use your account.
        </p>
      )}
      <p>This is a demonstration with no real login.</p>
      <input type="hidden" name="next" value={next} />
      <button type="submit">Continue as Ines</button>
    </form>
  );
}

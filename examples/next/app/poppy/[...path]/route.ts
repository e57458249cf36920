import { after } from "next/server";
import { company } from "../../../lib/poppy";

const serve = (request: Request) => company.fetch(request, { waitUntil: after });

export { serve as DELETE, serve as GET, serve as PATCH, serve as POST, serve as PUT };

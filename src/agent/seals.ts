import type { Seals } from "../storage/resealing.ts";

/** The context of each kind of sealed value, which binds it to its row and its User. */
export const sealOf = {
  grant: (id: string, userId: string): string => `grant ${id} of ${userId}`,
  session: (sid: string, userId: string): string => `Session ${sid} of ${userId}`,
  signIn: (id: string, appUser: string): string => `sign-in ${id} of ${appUser}`,
  approval: (id: string, userId: string): string => `approval ${id} of ${userId}`,
  instruction: (id: string, userId: string, tool: string): string => `instruction ${id} of ${userId} for ${tool}`,
  conversation: (id: string, userId: string): string => `conversation ${id} of ${userId}`,
};

export const SEALS: Seals = {
  papaver_agent_grants: (row) => sealOf.grant(row.id, row.user_id),
  papaver_agent_sessions: (row) => sealOf.session(row.sid, row.user_id),
  papaver_agent_sign_ins: (row) => sealOf.signIn(row.id, row.app_user),
  papaver_agent_approvals: (row) => sealOf.approval(row.id, row.user_id),
  papaver_agent_instructions: (row) => sealOf.instruction(row.id, row.user_id, row.tool),
  papaver_agent_conversations: (row) => sealOf.conversation(row.id, row.user_id),
};

import { inSharedVersion, type Views } from "../views.ts";
import type { TaskCoverage } from "./api.ts";
import { sendFeedback } from "./feedback.ts";
import { findListing } from "./listing.ts";
import { readSkill } from "./skills.ts";

export function taskMethods(views: Views): TaskCoverage {
  return {
    async tasks() {
      const { excluded, skills, feedbackUrl } = await inSharedVersion(views, async ({ link }) => {
        const listing = await findListing(link);
        return { ...listing, ...listing.refusal };
      });
      return {
        excluded: structuredClone(excluded),
        skills: skills.map(({ name, description }) => ({ name, description })),
        takesFeedback: feedbackUrl !== undefined,
      };
    },
    readSkill: (name) => inSharedVersion(views, ({ link }) => readSkill(link, name)),
    sendFeedback: (report) => inSharedVersion(views, ({ link }) => sendFeedback(link, report)),
  };
}

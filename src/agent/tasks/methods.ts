import type { Views } from "../operations/methods.ts";
import type { TaskCoverage } from "./api.ts";
import { sendFeedback } from "./feedback.ts";
import { findListing } from "./listing.ts";
import { readSkill } from "./skills.ts";

export function taskMethods(views: Views): TaskCoverage {
  return {
    async tasks() {
      const { excluded, skills, feedbackUrl } = await findListing(views.current().link);
      return {
        excluded: structuredClone(excluded),
        skills: skills.map(({ name, description }) => ({ name, description })),
        takesFeedback: feedbackUrl !== undefined,
      };
    },
    readSkill: (name) => readSkill(views.current().link, name),
    sendFeedback: (report) => sendFeedback(views.current().link, report),
  };
}

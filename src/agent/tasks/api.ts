export type TaskCoverage = {};

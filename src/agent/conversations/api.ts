export type Talking = {};

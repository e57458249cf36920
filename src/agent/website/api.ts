export type Browsing = {};

export const explainRequests = {};

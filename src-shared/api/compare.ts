export const compareRequests = {};

export const graphRequests = {};

export const upgradeRequests = {};

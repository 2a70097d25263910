export const modulesRequests = {};

const DEFAULT_SECONDS = 28;

/** How long a worker may spend on one task. */
export const taskSeconds = (): number => Number(process.env.CATWALK_TIME_LIMIT) || DEFAULT_SECONDS;

/** A compile stops itself a little sooner, since it can then name the place and keep its worker. */
export const compileSeconds = (): number => Math.ceil(taskSeconds() * 0.88);

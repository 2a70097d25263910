const DEFAULT_SECONDS = 28;

/** The processor time that a worker may spend on one task, apart from work that is counted. */
export const taskSeconds = (): number => Number(process.env.CATWALK_TIME_LIMIT) || DEFAULT_SECONDS;

/** The seconds' worth of work at which a compile stops itself. */
export const compileSeconds = (): number => Math.ceil(taskSeconds() * 0.88);

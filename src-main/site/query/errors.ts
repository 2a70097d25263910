/** PuppetDB would answer with an error. The message is the end of a sentence. */
export class Refusal extends Error {}

/** PuppetDB may well answer, but Catwalk cannot say with what. The message names what it lacks. */
export class Unsupported extends Error {}

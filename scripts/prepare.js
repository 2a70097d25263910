/** Runs before npm packs Catwalk or installs it from git: both need the built files. */
import { build, install } from './setup/project.js';

install();
build();

/** The modes of entries in git's trees and index. */
export const DIRECTORY_MODE = '040000';
export const EXECUTABLE_MODE = '100755';
export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/**
 * The browser's private files: taking them, letting them go, and taking them again.
 *
 * A file can be opened only ahead of time, so there are just these. The spare ones hold backups.
 */

/** Release 1.2.0 kept its one backup in the last of these. */
export const NAMED = ["progress.sqlite", "progress.sqlite-journal", "progress-before.sqlite"];
/** One more than the backups that are kept, since a new one is made before an old one goes. */
export const SPARE = [1, 2, 3, 4, 5, 6].map((number) => `spare-${number}`);
const TRIES = 60;
/** What browsers say of a file that another tab holds. Safari says the second. */
const HELD = ["NoModificationAllowedError", "InvalidStateError"];

/** Its message is for the user. */
export class StorageError extends Error {}

export class Storage {
  /** @type {Map<string, FileSystemSyncAccessHandle>} */
  files = new Map();
  #place;
  #hadProgress = false;

  /** @param {string} place Of the app on its host, so that two copies keep apart. */
  constructor(place) {
    this.#place = place;
  }

  /** The browser may close a file by itself, as Safari does when one of its processes ends. */
  get isOpen() {
    try {
      const sizes = Array.from(this.files.values(), (file) => file.getSize());
      this.#hadProgress ||= Boolean(sizes[0]);
      return sizes.length === NAMED.length + SPARE.length;
    } catch {
      return false;
    }
  }

  /** @returns {Promise<boolean>} False where the browser has no such files. */
  async open() {
    this.close();
    const name = `blackjack${encodeURIComponent(this.#place)}`;
    const folder = await navigator.storage
      ?.getDirectory?.()
      .then((top) => top.getDirectoryHandle(name, { create: true }))
      .catch(() => null);
    if (!folder) return false;
    for (const each of [...NAMED, ...SPARE]) {
      const file = await folder.getFileHandle(each, { create: true }).catch(() => null);
      const taken = file && (await take(file));
      if (!taken) {
        this.close();
        return false;
      }
      this.files.set(each, taken);
    }
    return true;
  }

  /** For a game that is under way, and needs the very files that it had. */
  async reopen() {
    if (this.isOpen) return;
    if (!(await this.open())) throw new StorageError("The browser has shut the game's storage.");
    if (this.#hadProgress && !this.files.get("progress.sqlite")?.getSize()) {
      throw new StorageError("The browser has cleared the game's storage.");
    }
  }

  close() {
    for (const file of this.files.values()) file.close();
    this.files.clear();
  }
}

/**
 * Only one tab can have it. One that is giving way may take a moment to let go.
 * @param {FileSystemFileHandle} file
 * @returns {Promise<FileSystemSyncAccessHandle | null>} Null where no tab can, as in WebKitGTK.
 */
async function take(file) {
  let fault = "";
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      fault = error instanceof Error ? error.name : "";
      if (fault === "NotSupportedError") return null;
    }
    await new Promise((wake) => setTimeout(wake, 100));
  }
  throw new StorageError(
    HELD.includes(fault)
      ? "Your progress is held by the game in another tab. Close that one first."
      : "The browser could not open your progress just now. It is left as it was.",
  );
}

/**
 * The browser's private files, as a folder that SQLite can use.
 *
 * Each write goes straight to the file, and each sync is a real one. So SQLite's own journal makes
 * a save whole or nothing, and a full disk is an error at once, as on a computer. A file can be
 * opened only ahead of time, so there are just these. One that is deleted is left empty.
 */

const NAMES = ["progress.sqlite", "progress-before.sqlite"].flatMap((n) => [n, `${n}-journal`]);
const [EIO, ENOENT, ENOSPC] = [29, 44, 51];
const A_FILE = 0o100666;
const FROM_THE_END = 2;
const TRIES = 60;

export class InUseError extends Error {}

/**
 * @param {string} place Of the app on its host, so that two copies keep apart.
 * @returns {Promise<Map<string, FileSystemSyncAccessHandle> | null>} Null if there is no storage.
 */
export async function openFiles(place) {
  const name = `blackjack${encodeURIComponent(place)}`;
  const folder = await navigator.storage
    ?.getDirectory?.()
    .then((top) => top.getDirectoryHandle(name, { create: true }))
    .catch(() => null);
  if (!folder) return null;
  const files = new Map();
  for (const each of NAMES) {
    const file = await folder.getFileHandle(each, { create: true }).catch(() => null);
    const taken = file && (await take(file));
    if (!taken) return null;
    files.set(each, taken);
  }
  return files;
}

/**
 * Only one tab can have it. One that is giving way may take a moment to let go.
 * @param {FileSystemFileHandle} file
 * @returns {Promise<FileSystemSyncAccessHandle | null>} Null where no tab can, as in WebKitGTK.
 */
async function take(file) {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await file.createSyncAccessHandle();
    } catch (error) {
      if (error instanceof Error && error.name === "NotSupportedError") return null;
    }
    await new Promise((wake) => setTimeout(wake, 100));
  }
  throw new InUseError("Your progress is held by the game in another tab. Close that one first.");
}

/**
 * @param {any} FS Emscripten's file system, whose inner parts have no types.
 * @param {string} path
 * @param {Map<string, FileSystemSyncAccessHandle>} files
 */
export function mountDisk(FS, path, files) {
  const { MEMFS } = FS.filesystems;

  /** @param {() => unknown} work */
  function explained(work) {
    try {
      return work();
    } catch (error) {
      const isFull = error instanceof Error && error.name === "QuotaExceededError";
      throw new FS.ErrnoError(isFull ? ENOSPC : EIO);
    }
  }

  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofAFile = {
    getattr: (node) => ({ ...MEMFS.node_ops.getattr(node), size: node.file.getSize() }),
    setattr: (node, { size }) => size === undefined || explained(() => node.file.truncate(size)),
  };
  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofAStream = {
    llseek: ({ node, position }, offset, from) =>
      offset + (from === FROM_THE_END ? node.file.getSize() : from * position),
    read: ({ node }, heap, start, length, at) =>
      explained(() => node.file.read(heap.subarray(start, start + length), { at })),
    write: ({ node }, heap, start, length, at) => {
      const written = explained(() =>
        node.file.write(heap.subarray(start, start + length), { at }),
      );
      if (written !== length) throw new FS.ErrnoError(ENOSPC);
      return written;
    },
    fsync: ({ node }) => explained(() => node.file.flush()) ?? 0,
  };
  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofTheFolder = {
    getattr: MEMFS.node_ops.getattr,
    lookup: (folder, name) => {
      if (!files.has(name)) throw new FS.ErrnoError(ENOENT);
      const node = MEMFS.createNode(folder, name, A_FILE, 0);
      return Object.assign(node, {
        file: files.get(name),
        node_ops: ofAFile,
        stream_ops: ofAStream,
      });
    },
    unlink: (_, name) =>
      explained(() => {
        files.get(name)?.truncate(0);
        files.get(name)?.flush();
      }),
  };

  FS.mkdir(path);
  FS.mount(MEMFS, {}, path).node_ops = ofTheFolder;
}

/**
 * The browser's private files, as a folder that SQLite can use.
 *
 * SQLite's journal makes a save whole or nothing, but only if writes reach the disk in order. It
 * asks for that by `fdatasync`, which does nothing in Pyodide. So a file is flushed here before
 * another is changed, and before its own header is written over.
 *
 * A named file that is deleted is left empty. Any other file is kept in a spare one, after its name.
 */

import { NAMED, SPARE } from "./storage.js";

const [EIO, ENOENT, ENOSPC] = [29, 44, 51];
const A_FILE = 0o100666;
const FROM_THE_END = 2;
const NAME_BYTES = 256;

/**
 * @param {any} FS Emscripten's file system, whose inner parts have no types.
 * @param {string} path
 * @param {Map<string, FileSystemSyncAccessHandle>} files They may be closed, and opened again.
 * @param {() => void} onClosed Called when one turns out to be closed.
 */
export function mountDisk(FS, path, files, onClosed) {
  const { MEMFS } = FS.filesystems;
  /** The file that has changes which are not flushed yet, if any. */
  let unflushed = "";

  /**
   * An error of the browser's own would be the end of Python, so each becomes a disk's.
   * @template T
   * @param {string} name
   * @param {(file: FileSystemSyncAccessHandle) => T} work
   */
  function use(name, work) {
    const file = /** @type {FileSystemSyncAccessHandle} */ (files.get(name));
    try {
      return work(file);
    } catch (error) {
      try {
        file.getSize();
      } catch {
        onClosed();
        throw new FS.ErrnoError(EIO);
      }
      // Safari gives the second for a full disk, as it does for a closed file.
      const isFull = ["QuotaExceededError", "InvalidStateError"].includes(Object(error).name);
      throw new FS.ErrnoError(isFull ? ENOSPC : EIO);
    }
  }

  function flush() {
    if (unflushed) use(unflushed, (file) => file.flush());
    unflushed = "";
    return 0;
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  function write(name, bytes, at) {
    if (name !== unflushed || at === 0) flush();
    unflushed = name;
    if (use(name, (file) => file.write(bytes, { at })) !== bytes.length) {
      throw new FS.ErrnoError(ENOSPC);
    }
    return bytes.length;
  }

  /**
   * @param {string} name
   * @param {number} size
   */
  function truncate(name, size) {
    if (name !== unflushed) flush();
    unflushed = name;
    use(name, (file) => file.truncate(size));
  }

  /** @param {string} spare */
  function nameIn(spare) {
    const bytes = new Uint8Array(NAME_BYTES);
    use(spare, (file) => file.read(bytes, { at: 0 }));
    return new TextDecoder().decode(bytes).replaceAll("\0", "");
  }

  /**
   * @param {string} spare
   * @param {string} name
   */
  function setName(spare, name) {
    write(spare, new TextEncoder().encode(name.padEnd(NAME_BYTES, "\0")), 0);
    flush();
  }

  /**
   * @param {any} folder
   * @param {string} name
   * @param {string} file Where it is kept.
   */
  function newNode(folder, name, file) {
    const [node, start] = [
      MEMFS.createNode(folder, name, A_FILE, 0),
      name === file ? 0 : NAME_BYTES,
    ];
    return Object.assign(node, { file, start, node_ops: ofAFile, stream_ops: ofAStream });
  }

  /** @param {{file: string, start: number}} node */
  function sizeOf({ file, start }) {
    return use(file, (it) => it.getSize()) - start;
  }

  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofAFile = {
    getattr: (node) => ({ ...MEMFS.node_ops.getattr(node), size: sizeOf(node) }),
    setattr: ({ file, start }, { size }) => size === undefined || truncate(file, start + size),
  };
  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofAStream = {
    llseek: ({ node, position }, offset, from) =>
      offset + (from === FROM_THE_END ? sizeOf(node) : from * position),
    read: ({ node }, heap, from, length, at) =>
      use(node.file, (it) => it.read(heap.subarray(from, from + length), { at: node.start + at })),
    write: ({ node }, heap, from, length, at) =>
      write(node.file, heap.subarray(from, from + length), node.start + at),
    fsync: flush,
  };
  /** @type {Record<string, (...given: any[]) => unknown>} */
  const ofTheFolder = {
    getattr: MEMFS.node_ops.getattr,
    readdir: () => [".", "..", ...NAMED, ...SPARE.map(nameIn).filter(Boolean)],
    lookup: (folder, name) => {
      const file = NAMED.includes(name) ? name : SPARE.find((spare) => nameIn(spare) === name);
      if (!file) throw new FS.ErrnoError(ENOENT);
      return newNode(folder, name, file);
    },
    mknod: (folder, name) => {
      // A name that starts with a point is a draft's, which only a kill leaves behind.
      const spare = SPARE.find((each) => /^(\.|$)/.test(nameIn(each)));
      if (!spare) throw new FS.ErrnoError(ENOSPC);
      truncate(spare, 0);
      setName(spare, name);
      return newNode(folder, name, spare);
    },
    rename: (node, _, name) => {
      setName(node.file, name);
      node.name = name;
    },
    unlink: (folder, name) => {
      truncate(FS.lookupNode(folder, name).file, 0);
      flush();
    },
  };

  FS.mkdir(path);
  FS.mount(MEMFS, {}, path).node_ops = ofTheFolder;
}

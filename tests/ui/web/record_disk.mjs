/**
 * Runs a script on the phone's own Python and disk, and prints each change to a file as JSON.
 *
 *     node record_disk.mjs APP SCRIPT SAVE OTHER_SAVE
 */

import { readdirSync, readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import { mountDisk } from "../../../src/blackjack/ui/phone/static/disk.js";
import { NAMED, SPARE } from "../../../src/blackjack/ui/phone/static/storage.js";

const [app, script, save, other] = process.argv.slice(2);
const changes = [];

/** As much of a FileSystemSyncAccessHandle as the disk uses. */
class Handle {
  constructor(name, bytes) {
    Object.assign(this, { name, bytes });
  }

  getSize() {
    return this.bytes.length;
  }

  read(into, { at }) {
    const found = this.bytes.subarray(at, at + into.length);
    into.set(found);
    return found.length;
  }

  write(bytes, { at }) {
    changes.push(["write", this.name, at, Buffer.from(bytes).toString("base64")]);
    this.#resize(Math.max(this.bytes.length, at + bytes.length));
    this.bytes.set(bytes, at);
    return bytes.length;
  }

  truncate(size) {
    changes.push(["truncate", this.name, size]);
    this.#resize(size);
  }

  flush() {
    changes.push(["flush", this.name]);
  }

  #resize(size) {
    if (size !== this.bytes.length) this.bytes = Buffer.concat([this.bytes], size);
  }
}

const pyodide = await loadPyodide();
const game = readdirSync(app, { recursive: true }).find((name) => name.endsWith("game.zip"));
pyodide.FS.writeFile("/game.zip", readFileSync(`${app}/${game}`));
pyodide.FS.writeFile("/other.sqlite", readFileSync(other));
const files = new Map();
for (const name of [...NAMED, ...SPARE]) {
  files.set(name, new Handle(name, name === NAMED[0] ? readFileSync(save) : Buffer.alloc(0)));
}
mountDisk(pyodide.FS, "/saved", files, () => {});
pyodide.globals.set("done", () => changes.push(["done"]));
try {
  pyodide.runPython(readFileSync(script, "utf8"));
  console.log(JSON.stringify(changes));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}

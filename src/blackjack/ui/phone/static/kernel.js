/** The simulator's kernel, as WebAssembly. It has a memory of its own, so arrays go in and out. */

const PAGE = 65536;
const STACK = 1 << 20;
const ALIGNMENT = 16;

/**
 * @param {BufferSource} code
 * @returns {Promise<(arrays: Uint8Array[], read: number, numbers: number[]) => void>} It only reads
 *   the first so many arrays.
 */
export async function loadKernel(code) {
  const memory = new WebAssembly.Memory({ initial: STACK / PAGE });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK);
  const env = { __linear_memory: memory, __stack_pointer: stack };
  const { instance } = await WebAssembly.instantiate(code, { env });
  const play = /** @type {(...given: number[]) => void} */ (instance.exports.play);

  return (arrays, read, numbers) => {
    let end = STACK;
    const placed = arrays.map((array) => {
      const at = end;
      end += Math.ceil(array.length / ALIGNMENT) * ALIGNMENT;
      return { array, at };
    });
    memory.grow(Math.max(Math.ceil((end - memory.buffer.byteLength) / PAGE), 0));
    const bytes = new Uint8Array(memory.buffer);
    for (const { array, at } of placed) bytes.set(array, at);
    play(...placed.map(({ at }) => at), ...numbers);
    for (const { array, at } of placed.slice(read))
      array.set(bytes.subarray(at, at + array.length));
  };
}

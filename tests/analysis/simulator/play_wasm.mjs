/** Plays the app's kernel: KERNEL, how many arrays it only reads, its numbers, and each array's file. */

import { readFileSync, writeFileSync } from "node:fs";

const source = readFileSync(new URL("../../../src/blackjack/ui/phone/static/kernel.js", import.meta.url));
const { loadKernel } = await import(`data:text/javascript;base64,${source.toString("base64")}`);
const [kernel, read, numbers, ...files] = process.argv.slice(2);
const arrays = files.map((file) => readFileSync(file));
const play = await loadKernel(readFileSync(kernel));
const start = process.cpuUsage();
play(arrays, Number(read), JSON.parse(numbers));
console.log(process.cpuUsage(start).user / 1e6);
for (const [place, array] of arrays.entries()) writeFileSync(files[place], array);

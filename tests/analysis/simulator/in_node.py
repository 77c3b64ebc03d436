"""The phone's kernel, played in Node."""

import json
import subprocess
from pathlib import Path

import numpy as np


class InNode:
    """A kernel, as `LOADER` takes one. `seconds` is the processor's time for its last call."""

    def __init__(self, wasm, folder):
        self._wasm, self._folder = wasm, Path(folder)
        self.seconds = 0

    def __call__(self, read, written, *numbers):
        files = [self._folder / f"array-{place}" for place in range(len(read) + len(written))]
        for file, array in zip(files, [*read, *written], strict=True):
            file.write_bytes(array.reshape(-1).view(np.uint8))
        script = Path(__file__).with_name("play_wasm.mjs")
        command = ["node", "--no-liftoff", script, self._wasm, str(len(read)), json.dumps(numbers)]
        self.seconds = float(subprocess.check_output([*command, *files]))
        for file, array in zip(files[len(read) :], written, strict=True):
            array.reshape(-1).view(np.uint8)[:] = np.fromfile(file, np.uint8)

"""The simulator's inner loop as native code: compiled once, cached, and loaded without Numba."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import llvmlite
import llvmlite.binding as llvm

from blackjack.analysis.simulator.layout import Array
from blackjack.errors import BlackjackError
from blackjack.files.cache import CacheEntry, checksum
from blackjack.files.paths import cache_folder

ENTRY = "play"
_SOURCES = ("kernel.py", "layout.py", "compiling.py")


def this_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(
        llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten(), opt=3, jit=True
    )


class NativeKernel:
    """The simulator's inner loop as a native function. If the code is not in the disk cache, the
    constructor calls `on_compiling` and then compiles it."""

    def __init__(self, on_compiling: Callable[[], object]) -> None:
        # The engine holds the code in memory, so it must last as long as the function.
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(cached_code(on_compiling)))
        self._engine.finalize_object()
        self._play = ctypes.CFUNCTYPE(None)(self._engine.get_function_address(ENTRY))

    def __call__(self, read: Sequence[Array], written: Sequence[Array], *numbers: int) -> None:
        """Run the compiled simulation loop on these arrays and integers, with the GIL released."""
        pointers = (ctypes.c_void_p(array.ctypes.data) for array in (*read, *written))
        self._play(*pointers, *numbers)


def compiled_for(target: str) -> bytes:
    """Compile the simulator's inner loop to "native" or "wasm" object code. It takes seconds."""
    command = [sys.executable, "-P", "-m", "blackjack.analysis.simulator.compiling", target]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, capture_output=True, env=env, stdin=subprocess.DEVNULL)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise BlackjackError(f"the simulator could not be compiled: {cause}")
    return done.stdout


def cached_code(on_compiling: Callable[[], object]) -> bytes:
    """The simulator's object code for this machine, from the disk cache or else newly compiled."""
    machine = llvm.get_default_triple(), llvm.get_host_cpu_name(), llvmlite.__version__
    name = f"kernel-{checksum(repr((machine, llvm.get_host_cpu_features())).encode())}"
    source = b"".join(Path(__file__).with_name(file).read_bytes() for file in _SOURCES)
    folders = Path(__file__).with_name("__pycache__"), cache_folder()
    entries = [CacheEntry(folder, name, ".o", source) for folder in folders]
    for entry in entries:
        if code := entry.load():
            return code
    on_compiling()
    code = compiled_for("native")
    for entry in entries:  # an installed package's own folder may be read-only
        entry.save(code)
        if entry.load():
            break
    return code

"""Compiles the simulator's inner loop (`kernel.py`) to native code, or WebAssembly for a phone.

    python -m blackjack.analysis.simulator.compiling native|wasm > FILE

It runs as a separate process, so that the main program never imports Numba or holds its memory.
"""

import os
import re
import sys

import llvmlite.binding as llvm

from blackjack.analysis.simulator.native import ENTRY, this_machine

_POINTERS, _NUMBERS = 8, 3
_WASM_FEATURES = "+sign-ext,+nontrapping-fptoint,+bulk-memory,+simd128"


def object_code(machine: llvm.TargetMachine) -> bytes:
    """Compile the simulator's inner loop to object code. It needs no linker, and as WebAssembly it
    imports only memory and a stack."""
    module = llvm.parse_assembly(_kernel_for_llvm())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    for part in (*module.functions, *module.global_variables):
        if not part.is_declaration and part.name != ENTRY:
            part.linkage = "internal"
    llvm.set_option("", "-unroll-threshold=1200")  # so that a loop over the samples is unrolled
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    needed = [
        func.name for func in module.functions if func.is_declaration and func.name[:5] != "llvm."
    ]
    assert not needed, f"the kernel calls {needed}"
    return bytes(machine.emit_object(module))


def _kernel_for_llvm() -> str:
    """The simulator's inner loop as LLVM IR, unoptimised because the target is not yet known."""
    os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="0")
    import numba

    from blackjack.analysis.simulator import kernel

    signature = numba.void(*[numba.types.voidptr] * _POINTERS, *[numba.int32] * _NUMBERS)
    entry = numba.cfunc(signature, error_model="numpy")(kernel.play)
    text: str = entry.inspect_llvm().replace(entry.native_name, ENTRY)
    text = text.replace("noinline", "alwaysinline")  # so that counting references folds away
    return re.sub(rf"(define .*@{ENTRY}\(.*\).*) \{{", _as_the_entry, text)


def _as_the_entry(heading: re.Match[str]) -> str:
    """The entry function's header in LLVM IR, rewritten to export it and to mark its arrays as not
    overlapping, so that LLVM can vectorise."""
    return heading[1].replace("ptr %", "ptr noalias %") + f' "wasm-export-name"="{ENTRY}" {{'


def _wasm_machine() -> llvm.TargetMachine:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    return target.create_target_machine(features=_WASM_FEATURES, opt=3, codemodel="default")


if __name__ == "__main__":
    target_machine = _wasm_machine() if sys.argv[1] == "wasm" else this_machine()
    sys.stdout.buffer.write(object_code(target_machine))

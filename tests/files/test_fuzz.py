"""A brief run of the fuzz. Time is held to its limit by the long run, not by a test."""

import subprocess
import sys

from tests.support import ROOT

PROGRAM = """
import itertools, pathlib, re, sys
from tests.files.fuzz import files, is_read
path = pathlib.Path(sys.argv[1])
read = [is_read(*file, path) for file in itertools.islice(files(0), 200)]
# Not by getrusage, whose peak starts at that of the test runner.
kilobytes = re.search("VmHWM:(.*)kB", pathlib.Path("/proc/self/status").read_text())[1]
print(sum(read), int(kilobytes) // 1024)
"""


def test_damaged_and_outsize_files_are_read_or_refused_in_little_memory(tmp_path):
    command = [sys.executable, "-c", PROGRAM, tmp_path / "mine.txt"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    read, megabytes = map(int, done.stdout.split())
    assert 20 < read < 180
    assert megabytes < 300

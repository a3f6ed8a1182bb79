"""The ways to run a batch of programs: through Refract on a driver, or on an outside reference."""

import functools
import os
import random
import struct
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from program import (INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, SCRATCH_WORDS, UNIFORM_WORDS,
                     WORKGROUPS, edgy_number)

HERE = Path(__file__).resolve().parent
SECONDS_FOR_ONE_RUN = 600
BUFFERS = ["uniforms", "input", "scratch", "output"]

# No batch is run twice, so caches would only fill the disk. With LLVM's optimizer, which is not
# under test, lavapipe takes three times as long.
SETTINGS = {"POCL_KERNEL_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true", "GALLIVM_PERF": "nopt"}


@dataclass(frozen=True)
class Runner:
    """The command takes a source file last. Each buffer is a file in its working folder."""
    command: list[str]
    batch_size: int  # The size at which a program costs least. Larger files slow lavapipe.


@dataclass(frozen=True)
class Result:
    """What one program left in its slices."""
    output: bytes
    scratch: bytes


@dataclass(frozen=True)
class Failure:
    reason: str


Outcome = Result | Failure
Source = Callable[[Sequence[int]], str]  # Returns the source of the batch for some seeds.


def through_refract(refract: Path, driver: str, flags: Sequence[str], optimize: bool) -> Runner:
    """`optimize` says whether PoCL does."""
    command = [] if optimize else ["env", "POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable"]
    command += [str(refract), "run"]
    for name in BUFFERS:
        command += ["--arg", f"{name}=@{name}.bin", "--save", f"{name}={name}"]
    command += ["--driver", driver, *flags, "--workgroups", str(WORKGROUPS), "-w"]
    return Runner(command, 50 if driver in ("opencl", "metal-cpu") else 10)


def untranslated() -> Runner:
    # Debian's own Python is the one that has its pyopencl.
    return Runner(["/usr/bin/python3", str(HERE / "untranslated.py"), *BUFFERS], 50)


def on_dawn(package: Path) -> Runner:
    return Runner(["node", str(HERE / "dawn.js"), str(package), str(WORKGROUPS), *BUFFERS], 17)


@functools.lru_cache(maxsize=1024)
def first_contents(seed: int) -> list[bytes]:
    """One program's part of each buffer."""
    chance = random.Random(seed)

    def normal_floats(count: int) -> list[int]:
        """Bits that every device can also copy, compare and convert as floats."""
        return [chance.getrandbits(32) & 0x807FFFFF | chance.randrange(120, 164) << 23
                for _ in range(count)]
    buffers = [normal_floats(UNIFORM_WORDS),
               [edgy_number(chance, 32) for _ in range(INVOCATIONS * INPUT_WORDS)],
               normal_floats(INVOCATIONS * SCRATCH_WORDS), [0] * (INVOCATIONS * OUTPUT_WORDS)]
    return [struct.pack(f"<{len(words)}I", *words) for words in buffers]


def result_of(output: bytes, scratch: bytes) -> Outcome:
    if any(errors for _, errors in struct.iter_unpack("<2I", output)):
        return Failure("a constant expression differs from its value at run time")
    return Result(output, scratch)


def launch(runner: Runner, name: str, text: str, seeds: Sequence[int]) -> list[Outcome] | Failure:
    """Runs one file, which holds the programs of those seeds."""
    with tempfile.TemporaryDirectory() as path:
        folder = Path(path)
        (folder / name).write_text(text)
        for buffer, parts in zip(BUFFERS, zip(*map(first_contents, seeds))):
            # The references write their buffers back in place. Refract refuses to overwrite an
            # input, so it reads the .bin copy.
            for file in (buffer, f"{buffer}.bin"):
                (folder / file).write_bytes(b"".join(parts))
        try:
            done = subprocess.run([*runner.command, name], cwd=folder, text=True, errors="replace",
                                  env=SETTINGS | dict(os.environ), capture_output=True,
                                  timeout=SECONDS_FOR_ONE_RUN)
        except subprocess.TimeoutExpired:
            return Failure("it took too long")
        if done.returncode != 0:
            return Failure(f"status {done.returncode}: {done.stderr[-600:].strip()}")

        def parts_of(buffer: str) -> list[bytes]:
            data = (folder / buffer).read_bytes()
            size = len(data) // len(seeds)
            return [data[at:at + size] for at in range(0, len(data), size)]
        return list(map(result_of, parts_of("output"), parts_of("scratch")))


def run_batch(runner: Runner, name: str, source: Source, seeds: Sequence[int]) -> list[Outcome]:
    """A batch that does not run to its end is halved, until the program at fault is alone."""
    whole = launch(runner, name, source(seeds), seeds)
    if not isinstance(whole, Failure):
        return whole
    if len(seeds) == 1:
        return [whole]
    middle = len(seeds) // 2
    halves = [outcome for half in (seeds[:middle], seeds[middle:])
              for outcome in run_batch(runner, name, source, half)]
    if any(isinstance(outcome, Failure) for outcome in halves):
        return halves
    return [Failure(f"only in a batch with others: {whole.reason}")] * len(seeds)


def run(runner: Runner, name: str, source: Source, seeds: Sequence[int]) -> list[Outcome]:
    """An outcome for each seed. `name` is for the source file."""
    return [outcome for at in range(0, len(seeds), runner.batch_size)
            for outcome in run_batch(runner, name, source, seeds[at:at + runner.batch_size])]

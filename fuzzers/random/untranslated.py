"""Runs OpenCL C as it is, on the first OpenCL device. A driver may crash, so this is a program.

Usage: untranslated.py BUFFER... SOURCE    Each buffer is a file, and is written back.
"""

import sys
from pathlib import Path

import pyopencl as cl  # type: ignore

from program import INVOCATIONS, WORKGROUP_SIZE


def main(files: list[Path], source: Path) -> None:
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    # The programs pun types, which the optimiser may assume that they do not, so we turn it off.
    program = cl.Program(context, source.read_text()).build("-cl-opt-disable -w", cache_dir=False)
    contents = [bytearray(file.read_bytes()) for file in files]
    buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data) for data in contents]
    program.run(queue, (INVOCATIONS,), (WORKGROUP_SIZE,), *buffers)
    for file, data, buffer in zip(files, contents, buffers):
        cl.enqueue_copy(queue, data, buffer)
        file.write_bytes(data)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:-1]], Path(sys.argv[-1]))

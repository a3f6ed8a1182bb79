"""Compiles GPU programs, and runs kernels on NumPy arrays.

Start at `compile` and `Device.run`.
"""

from refract import _native, reflection
from refract._compiler import Compiled, Source, check, compile
from refract._device import Device, Outputs, devices, drivers
from refract._errors import (CompileError, Diagnostic, DriverError, Error, LaunchError,
                             UnsupportedError, UsageError)
from refract._options import Options
from refract._textures import Texture

__all__ = ["CompileError", "Compiled", "Device", "Diagnostic", "DriverError", "Error",
           "LaunchError", "Options", "Outputs", "Source", "Texture", "UnsupportedError",
           "UsageError", "check", "compile", "devices", "drivers", "reflection"]
__version__ = _native.version()

import pytest

import refract

# tools/setup installs these on Debian, so one that is missing is a failure.
REQUIRED = ("vulkan", "opencl", "metal-cpu")


@pytest.fixture(scope="session", params=refract.drivers())
def any_device(request: pytest.FixtureRequest) -> refract.Device:
    if request.param not in REQUIRED and not refract.devices(request.param):
        pytest.skip(f"{request.param} is not installed")
    return refract.Device(request.param)


@pytest.fixture(scope="session")
def device() -> refract.Device:
    return refract.Device("vulkan")

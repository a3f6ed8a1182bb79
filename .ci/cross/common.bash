#!/usr/bin/env bash
# What the ports' scripts share. Each is run from the project's root, with "quick" or "whole".

export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$PWD} CCACHE_NOHASHDIR=1

# What conda-forge calls the libraries that the command needs.
# shellcheck disable=SC2034
conda_libraries=(cereal cli11 fast_float libabseil libpng libutf8proc libvulkan-headers libzlib
  nlohmann_json opencl-headers pugixml spirv-headers spirv-tools tomlplusplus xxhash zlib)

# configure FOLDER OPTION...
configure() {
  cmake --preset release -B "$1" --log-level=WARNING -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O0 -DNDEBUG" \
    "${@:2}"
}

# build FOLDER [TARGET...]
build() {
  cmake --build "$1" --parallel "$(nproc)" -- "${@:2}"
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}

# share_headers FOLDER: prints the options that give a cross build Debian's libraries that are only
# headers. It must not see /usr/include itself, so a new folder links to them.
share_headers() {
  mkdir -p "$1"
  ln -sfn . "$1/include"
  ln -sf -t "$1" /usr/include/{absl,cereal,CL,CLI,fast_float,nlohmann,spirv,toml++} \
    /usr/include/{vk_video,volk.c,volk.h,vulkan,xxhash.h}
  for name in ABSEIL CEREAL CLI11 FAST_FLOAT NLOHMANN-JSON OPENCL-HEADERS SPIRV-HEADERS \
    TOMLPLUSPLUS VOLK VULKAN-HEADERS XXHASH; do
    echo "-DFETCHCONTENT_SOURCE_DIR_REFRACT_$name=$1"
  done
  printf '%s\n' -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
}

# add_sources FOLDER PACKAGE...: unpacks the sources of Debian's packages in the folder, and adds the
# options that build them to the array "options".
add_sources() {
  local package name
  for package in "${@:2}"; do
    name=${package%1.6}
    if [[ ! -d $1/$name ]]; then
      .ci/cross/apt "$1" amd64 source --download-only "$package"
      mkdir -p "$1/unpacked"
      tar -xf "$1/$package"_*.orig.tar.?z -C "$1/unpacked" --strip-components=1
      mv "$1/unpacked" "$1/$name"
    fi
    options+=("-DFETCHCONTENT_SOURCE_DIR_REFRACT_${name^^}=$1/$name")
  done
}

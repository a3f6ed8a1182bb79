# Makes the paths in DEPFILE absolute. They start from BASE, where the compiler ran, but CMake would
# look for them in the build folder.
cmake_minimum_required(VERSION 3.21)

string(REGEX REPLACE "[ \t#:]" "\\\\\\0" base "${BASE}")
string(REPLACE "$" "$$" base "${base}")

file(READ "${DEPFILE}" rule)
# Each prerequisite has a line of its own.
string(REGEX REPLACE "\n  ([^/])" "\n\t\\1" rule "${rule}")
string(REPLACE "\n\t" "\n  ${base}/" rule "${rule}")
file(WRITE "${DEPFILE}.new" "${rule}")
file(RENAME "${DEPFILE}.new" "${DEPFILE}")

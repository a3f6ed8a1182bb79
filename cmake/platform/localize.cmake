# Makes every symbol that OBJECT defines local, except those that match a pattern of EXPORTS.
cmake_minimum_required(VERSION 3.25)

macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

# GNU's objcopy can make GCC's unique symbols local only once they are weak.
run(${NM} --portability ${OBJECT} OUTPUT_FILE ${OBJECT}.symbols)
file(STRINGS ${OBJECT}.symbols unique REGEX "^[^ ]+ u ")
list(TRANSFORM unique REPLACE " .*" "")
list(JOIN unique "\n" unique)
file(WRITE ${OBJECT}.symbols "${unique}\n")

# Out of their groups, our copies of inline functions cannot be discarded for the program's.
run(${OBJCOPY} --remove-section=.group --weaken-symbols=${OBJECT}.symbols ${OBJECT})

list(TRANSFORM EXPORTS PREPEND --keep-global-symbol=)
run(${OBJCOPY} --localize-hidden --wildcard ${EXPORTS} ${OBJECT})

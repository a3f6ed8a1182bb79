# Makes every symbol that OBJECT defines local, except those that match a pattern of EXPORTS.
cmake_minimum_required(VERSION 3.25)

macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

# Writes the names of the symbols that nm marks with that letter to the file OBJECT.SUFFIX.
function(list_symbols letter suffix)
  file(STRINGS ${OBJECT}.symbols names REGEX "^[^ ]+ ${letter} ")
  list(TRANSFORM names REPLACE " .*" "")
  list(JOIN names "\n" names)
  file(WRITE ${OBJECT}.${suffix} "${names}\n")
endfunction()

run(${NM} --portability ${OBJECT} OUTPUT_FILE ${OBJECT}.symbols)
# GNU's objcopy can make GCC's unique symbols local only once they are weak.
list_symbols(u unique)
# A common symbol, such as AddressSanitizer adds, has no place yet and so cannot be local.
list_symbols(C common)

# Out of their groups, our copies of inline functions cannot be discarded for the program's.
run(${OBJCOPY} --remove-section=.group --weaken-symbols=${OBJECT}.unique ${OBJECT})

list(TRANSFORM EXPORTS PREPEND --keep-global-symbol=)
run(${OBJCOPY} --localize-hidden --wildcard ${EXPORTS} ${OBJECT})
run(${OBJCOPY} --globalize-symbols=${OBJECT}.common ${OBJECT})

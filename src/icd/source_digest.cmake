# Run as a script. Writes OUTPUT, which defines SourceDigest() as a hash of the files in ROOT's
# include and src folders.
file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/include/* ${ROOT}/src/*)
set(hashes "")
foreach(file IN LISTS files)
  file(SHA1 ${ROOT}/${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 digest "${hashes}")
file(WRITE ${OUTPUT} "#include \"icd/source_digest.h\"

const char* refract::icd::SourceDigest() { return \"${digest}\"; }
")

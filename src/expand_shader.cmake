# Writes OUTPUT: the shader INPUT with its #include lines expanded, which GLSL cannot do.
#
# Mesa drops the file number of a #line, so each included file gets a thousand line numbers of its
# own instead. The first line of the output is the key to them.

get_filename_component(folder "${INPUT}" DIRECTORY)
file(READ "${INPUT}" rest)
set(done "#line 1\n")
set(key "lines under 1000 are its own")
set(line 1)
set(first_line 1001)
while(rest MATCHES "#include \"([^\"]+)\"")
  set(name "${CMAKE_MATCH_1}")
  string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
  string(LENGTH "${CMAKE_MATCH_0}" length)
  string(SUBSTRING "${rest}" 0 ${start} before)
  math(EXPR end "${start} + ${length}")
  string(SUBSTRING "${rest}" ${end} -1 rest)

  string(REGEX REPLACE "[^\n]" "" line_ends "${before}")
  string(LENGTH "${line_ends}" lines)
  math(EXPR line "${line} + ${lines}")
  file(READ "${folder}/${name}" included)
  string(APPEND done "${before}#line ${first_line}\n${included}#line ${line}\n")
  string(APPEND key ", ${name} starts at ${first_line}")
  math(EXPR first_line "${first_line} + 1000")
endwhile()
file(WRITE "${OUTPUT}" "// ${key}\n${done}${rest}")

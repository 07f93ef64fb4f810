message(FATAL_ERROR "A package must be able to export pages. Install emscripten and configure again; "
                    "./run deb and ./run windows do both.")

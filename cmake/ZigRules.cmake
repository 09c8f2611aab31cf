# The host's `ar` cannot index the objects of another system.
foreach(language C CXX)
    set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_COMMAND> -E rm -f <TARGET>"
        "\"${FIKA_ZIG}\" ar qcs <TARGET> <OBJECTS>")
    # Only a shared library has an import library or a version.
    set(CMAKE_${language}_LINK_EXECUTABLE
        "<CMAKE_${language}_COMPILER> <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
endforeach()

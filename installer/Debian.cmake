# The .deb packages `hone` and `hone-gui`.
set(CPACK_PACKAGE_CONTACT "The Hone authors" CACHE STRING "The packages' maintainer: NAME <ADDRESS>")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(purpose "Hone finds the fastest correct configuration of a CUDA, HIP, OpenCL or host
kernel. It checks every result, explains it, and keeps it in SQLite.")

# All that `hone` loads or starts is optional: it says what is missing when it needs it.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME hone)
set(CPACK_DEBIAN_CLI_DESCRIPTION "tuner, checker and profiler of GPU kernels
${purpose}

This package has the command line, the examples and the benchmark suite.")
set(CPACK_DEBIAN_CLI_PACKAGE_RECOMMENDS
    "ocl-icd-libopencl1 | libopencl1, pocl-opencl-icd | opencl-icd, g++ | c++-compiler, openssh-client")
set(CPACK_DEBIAN_CLI_PACKAGE_SUGGESTS "hone-gui, gfortran, git, slurm-client")

# The window starts `hone` for its work, and their messages must match. Qt loads its plugins for
# SVG and for the display at run time, so no tool sees the need for them.
set(CPACK_DEBIAN_GUI_PACKAGE_NAME hone-gui)
set(CPACK_DEBIAN_GUI_DESCRIPTION "desktop workbench for tuning GPU kernels
${purpose}

This package has the window, which also draws the command line's plots.")
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS
    "hone (= ${PROJECT_VERSION}), libqt6svg6, qt6-qpa-plugins, hicolor-icon-theme")
set(CPACK_DEBIAN_GUI_PACKAGE_RECOMMENDS "fonts-dejavu-core, qt6-wayland, shared-mime-info")

include(CPack)

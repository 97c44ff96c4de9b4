add_subdirectory(cli)
if(HONE_GUI)
    add_subdirectory(gui)
endif()

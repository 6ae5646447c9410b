pointmill_part(types groups.cpp names.cpp resolve.cpp secrets.cpp)
list(JOIN pointmill_built_groups " " built)
target_compile_definitions(pointmill_types PRIVATE
  POINTMILL_BUILT_GROUPS=" ${built} " POINTMILL_VERSION="${PROJECT_VERSION}")

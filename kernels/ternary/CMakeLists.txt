# What the ternary curves need beside their steps.
pointmill_part(ternary matrices.cpp signature.cpp)
target_compile_options(pointmill_ternary PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)

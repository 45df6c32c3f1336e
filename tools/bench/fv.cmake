add_dependencies(tenon-bench fv)

add_dependencies(tenon-bench sparse)

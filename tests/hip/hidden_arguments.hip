/* A kernel that reads the arguments which the runtime appends to its own. */
struct wide {
    double part[40];
};

extern "C" __attribute__((global)) void entry(char narrow, wide value, double *y)
{
    *y = narrow + value.part[39] + *(const int *)__builtin_amdgcn_implicitarg_ptr();
}

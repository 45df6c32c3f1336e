/* <float.h> for kernels of the opencl backend. Its limits come with the integers'. */
#include <stdint.h>

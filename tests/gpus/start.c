/* test-gpu-start BACKEND STATUS TEXT [real]: opening the backend gives this status, with this text
 * in the message. A driver is opened once in a process, so each case is a run. With "real" the
 * driver is the machine's own, and the test is skipped if that has a GPU. */
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc < 4)
        return EXIT_FAILURE;
    tenon_device *device = NULL;
    const tenon_status status = tenon_device_open(argv[1], &device);
    (void)printf("%s: %s\n", tenon_status_name(status), tenon_last_error());
    const bool expected =
        strcmp(tenon_status_name(status), argv[2]) == 0 && strstr(tenon_last_error(), argv[3]);
    (void)tenon_device_close(device);
    if (argc > 4 && (status == TENON_OK || status == TENON_ERROR_ARCH_MISMATCH))
        return SUPPORT_SKIPPED;
    return expected ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A whole plugin file: headers, notes, the dynamic section, images and manifests. */
#include "base/file.h"
#include "fuzz.h"

#include <tenon/inspect.h>

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int descriptor = memfd_create("plugin", MFD_CLOEXEC);
    EXPECT(descriptor >= 0 && file_write_all(descriptor, data, size));
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    const tenon_inspection *found;
    const tenon_status status = tenon_inspect(path, &found);
    if (status == TENON_OK)
        EXPECT(found->image_count > 0 &&
               memmem(data, size, found->plugin->symbol, strlen(found->plugin->symbol)));
    else
        EXPECT((status == TENON_ERROR_BAD_PLUGIN || status == TENON_ERROR_VERSION) &&
               strstr(tenon_last_error(), path) && !strchr(tenon_last_error(), '\n'));
    tenon_report_release(found);
    close(descriptor);
    return 0;
}

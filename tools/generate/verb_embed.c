#include "verbs.h"

#include "base/error.h"
#include "lang/token/literal.h"

static tenon_status add_header(text *to, const char *folder, const char *name)
{
    text path = {0};
    text contents = {0};
    text_add(&path, "%s/", folder);
    const tenon_status status =
        path.failed ? FAIL_NO_MEMORY() : stem_read(path.data, name, &contents);
    text_add(to, "{");
    literal_add(to, span_of(name));
    text_add(to, ", \"\"");
    for (span rest = {text_string(&contents), contents.length}; rest.length > 0;) {
        text_add(to, "\n");
        literal_add(to, span_take_line(&rest));
    }
    text_add(to, "},\n");
    text_release(&path);
    text_release(&contents);
    return status;
}

tenon_status verb_embed(settings given)
{
    text source = {0};
    text_add(&source, "#include <tenon/tenon.h>\n"
                      "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
                      "__attribute__((visibility(\"hidden\")))\n"
                      "const tenon_header tenon_embedded_headers[] = {\n");
    const char *folder = ".";
    tenon_status status = TENON_OK;
    for (settings each = given; *each && status == TENON_OK; ++each) {
        if (setting_value(*each, "folder"))
            folder = setting_value(*each, "folder");
        else if (setting_value(*each, "header"))
            status = add_header(&source, folder, setting_value(*each, "header"));
    }
    text_add(&source, "{0, 0}};\n");
    if (status == TENON_OK)
        status = stem_write(settings_find(given, "output"), "", &source);
    text_release(&source);
    return status;
}

#include "loader/inspect/requirements.h"

enum {
    MAX_COMPARED = 256 /* bounds the work on a file with very many */
};

static const char *report_span(void *root, span it)
{
    text copy = {0};
    text_append(&copy, it.start, it.length);
    return report_text(root, &copy);
}

void requirements_report(void *root, unit_kernel *kernel, requirement_range range)
{
    for (const requirement *it = range.first; it != range.end; ++it) {
        const tenon_requirement_info made = {report_span(root, it->condition),
                                             report_span(root, it->place), kernel->info.archs,
                                             it->is_declared};
        report_append(root, &kernel->info.requirements, &kernel->info.requirement_count,
                      report_copy(root, &made, sizeof made));
    }
}

static bool is_replaced(unit_kernel *const *entries, size_t count, const unit_kernel *kernel)
{
    for (size_t i = 0; i < count && !kernel->overrides; ++i) {
        if (entries[i]->overrides && strcmp(entries[i]->info.archs, kernel->info.archs) == 0)
            return true;
    }
    return false;
}

static void merge_one(void *root, tenon_kernel_info *to, const tenon_requirement_info *added)
{
    for (size_t i = 0; i < to->requirement_count && i < MAX_COMPARED; ++i) {
        tenon_requirement_info *known = (tenon_requirement_info *)to->requirements[i];
        if (known->is_declared != added->is_declared || strcmp(known->place, added->place) != 0 ||
            strcmp(known->condition, added->condition) != 0)
            continue;
        const char *comma = strrchr(known->archs, ',');
        if (strcmp(comma ? comma + 1 : known->archs, added->archs) != 0) {
            text tags = {0};
            text_add(&tags, "%s,%s", known->archs, added->archs);
            known->archs = report_text(root, &tags);
        }
        return;
    }
    report_append(root, &to->requirements, &to->requirement_count, added);
}

void requirements_merge(void *root, unit_kernel *const *entries, size_t count)
{
    tenon_kernel_info merged = {0};
    for (size_t i = 0; i < count; ++i) {
        const tenon_kernel_info *each = &entries[i]->info;
        const bool keeps_inferred = !is_replaced(entries, count, entries[i]);
        for (size_t j = 0; j < each->requirement_count; ++j) {
            if (keeps_inferred || each->requirements[j]->is_declared)
                merge_one(root, &merged, each->requirements[j]);
        }
    }
    entries[0]->info.requirements = merged.requirements;
    entries[0]->info.requirement_count = merged.requirement_count;
}

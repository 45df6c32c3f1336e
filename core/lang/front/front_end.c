#include "lang/front/front_end.h"

#include "base/error.h"
#include "lang/cooperation/cooperation.h"
#include "lang/extents/extents.h"
#include "lang/extents/shared.h"
#include "lang/flow/flow.h"
#include "lang/parser/parser.h"
#include "lang/preprocessor/handover.h"
#include "lang/rewrite/edit.h"
#include "lang/rewrite/functions.h"
#include "lang/rewrite/gnu.h"
#include "lang/rewrite/shared.h"
#include "lang/rules/hints.h"
#include "lang/rules/messages.h"
#include "lang/rules/rules.h"
#include "lang/simd/conversions.h"
#include "lang/simd/simd.h"
#include "lang/token/writer.h"
#include "lang/variant/variant.h"

#include <tenon/failure.h>

typedef enum outcome {
    TRANSLATED,
    AS_WRITTEN,
    REFUSED /* the output is then a probe of the guesses that led there */
} outcome;

typedef struct translation {
    const front_end *job;
    guesses guesses;
    text output;
    text *requirements;
    outcome outcome;
    bool has_variants, omits_variants, needs_standard_cxx;

    preprocessor *preprocessor;
    unit *source; /* null if it cannot be read */
    rewriting target;
    const kernel_plan *plans;
} translation;

static bool is_defined(workspace *space, const char *name)
{
    return word_of_string(space, name)->macro;
}

static bool keeps_old_rules(workspace *space)
{
    return is_defined(space, "TN_NATIVE") || is_defined(space, LANGUAGE_SWITCH);
}

static void parse_source(workspace *space, translation *self, token_list tokens)
{
    const handover *vendor = self->preprocessor->handover;
    /* The compiler gives the better account of a bracket that is missing. */
    if (!vendor->has_dialect || vendor->has_include_next || tokens_pair_brackets(tokens.first))
        return;
    const entry_style *style = self->job->style;
    self->target = (rewriting){
        .language = style->language == LANGUAGE_OPENCL_C ? LANGUAGE_OPENCL_C
                    : preprocessor_holds(self->preprocessor, "defined __cplusplus") ? LANGUAGE_CXX
                                                                                    : LANGUAGE_C,
        .has_fp64 = preprocessor_holds(self->preprocessor, "TN_HAS_FP64"),
        .has_grid =
            style->has_grid || *preprocessor_dialect_macro(self->preprocessor, "TN_ITEM_INDEX"),
        .reserved_names = preprocessor_dialect_macro(self->preprocessor, "TN_RESERVED_NAMES"),
        .support = workspace_text(space)};
    self->target.source = self->source = parse(space, tokens, self->target.has_fp64);
}

static void read_source(workspace *space, void *context)
{
    translation *self = context;
    const token_list tokens = preprocessor_run(self->preprocessor);
    const handover *vendor = self->preprocessor->handover;
    parse_source(space, self, tokens);
    if (keeps_old_rules(space))
        return;
    if (!vendor->has_dialect && !vendor->has_vendor_header && !vendor->has_include_next)
        workspace_warn(space, token_location(tokens.first),
                       "the source does not include <tenon/kernel.h>, so it can define no kernel");
    const entry_style *style = self->job->style;
    hints_for_vendors_names(
        space, tokens, style->language == LANGUAGE_CXX || self->target.language == LANGUAGE_CXX,
        style->language == LANGUAGE_OPENCL_C);
}

/* Code for one backend is expected to be in the vendor's language. */
static void warn_of_unread(const unit *source)
{
    for (size_t i = 0; i < source->node_count; ++i) {
        const node *it = source->nodes[i];
        if (it->kind == NODE_UNREAD && !it->at->is_specific &&
            (!it->function || it->function->is_reached))
            workspace_warn(
                source->space, token_location(it->at),
                "this is not C that Tenon can read, so it goes to the compiler unchecked, and may "
                "mean something else on another backend");
    }
}

static bool dialect_defines(const translation *self, const char *name)
{
    return *preprocessor_dialect_macro(self->preprocessor, name);
}

static bool checks_bounds(const translation *self)
{
    return dialect_defines(self, "TN_SUBSCRIPT");
}

/* Later steps see the source as cooperation_lower has left it. */
static void read_lowered(translation *self)
{
    self->target.source = self->source = parse_again(self->source, self->target.has_fp64);
    calls_analyse(self->source);
    placement_check(self->source, false);
    cooperation_find_sizes(self->source);
}

/* Only NVIDIA's compilers have that limit. Asking costs them a second run, so it comes last. */
static bool meets_static_limit(const translation *self)
{
    return self->target.language == LANGUAGE_CXX && shared_passes_static_limit(self->source) &&
           preprocessor_holds(self->preprocessor, "defined __CUDACC__");
}

/* Likewise. */
static bool meets_lack_of_gnu_c(const translation *self)
{
    return self->target.language == LANGUAGE_CXX && gnu_is_used(self->source) &&
           preprocessor_holds(self->preprocessor, "defined TN_LACKS_GNU_C_");
}

static void check(workspace *space, void *context)
{
    translation *self = context;
    const bool is_native = is_defined(space, "TN_NATIVE");
    calls_analyse(self->source);
    placement_check(self->source, is_native);
    if (!is_native)
        spaces_check(self->source, self->target.language == LANGUAGE_OPENCL_C,
                     keeps_old_rules(space));
    if (keeps_old_rules(space))
        return;
    if (!self->preprocessor->handover->has_vendor_header)
        warn_of_unread(self->source);
    operands_check(self->source);
    exclusions_check(self->source);
    hints_for_library_calls(self->source);
    messages_check(self->source);
    const bool is_lowered = cooperation_lower(
        self->source, (cooperation_target){.has_grid = self->target.has_grid,
                                           .has_shuffles = dialect_defines(self, "TN_HAS_SHUFFLES"),
                                           .checks_races = checks_bounds(self)});
    flow_check(self->source);
    if (is_lowered)
        read_lowered(self);
    self->needs_standard_cxx = meets_lack_of_gnu_c(self);
    if (self->needs_standard_cxx)
        gnu_check(self->source,
                  preprocessor_dialect_macro(self->preprocessor, "TN_COMPILER_WITHOUT_GNU_C_"));
    extents_find(self->source, self->requirements);
    shared_choose(self->source, self->target.has_grid, meets_static_limit(self),
                  self->requirements);
    if (dialect_defines(self, "TN_HAS_VARIANTS"))
        self->plans = variants_plan(self->source);
}

/* The vendor's headers define macros, such as PATH_MAX, that C leaves free for the author. After a
 * header that only the vendor has read, a name that looks declared may be meant as its macro. */
static void free_own_names(const translation *self)
{
    if (self->preprocessor->handover->has_vendor_header ||
        self->target.language == LANGUAGE_OPENCL_C)
        return;
    for (const token *it = self->source->tokens.first; it; it = it->next) {
        const bool is_declared =
            it->code == CODE_NAME &&
            (it->is_member ? it->word->members != NULL : it->symbol && it->symbol->at == it);
        if (is_declared && !word_is_among(it->word, "_* tn_* TN_* defined") &&
            !builtin_of(it->word))
            it->word->vendor_may_have = true;
    }
}

/* Compilers keep these warnings back for code that comes from a macro, and can no longer tell. */
#define IGNORE(name) "#pragma GCC diagnostic ignored \"-W" name "\"\n"
static const char quiet_macros[] = "#ifdef __clang__\n" IGNORE("constant-logical-operand")
    IGNORE("parentheses-equality") IGNORE("self-assign") IGNORE("unused-value")
        IGNORE("pointer-bool-conversion") "#endif\n"
                                          "#if defined __clang__ || (defined __GNUC__ && !defined "
                                          "__cplusplus)\n" IGNORE("tautological-compare")
                                              IGNORE("misleading-indentation") IGNORE("address")
                                                  IGNORE("int-in-bool-context") "#endif\n";

static void write_translation(workspace *space, translation *self)
{
    const unit *source = self->source;
    rewrite_names(&self->target);
    free_own_names(self);
    handover_end(self->preprocessor);
    if (self->needs_standard_cxx)
        gnu_rewrite(&self->target);
    rewrite_shared(&self->target);
    rewrite_functions(&self->target);
    rewrite_messages(&self->target);
    rewrite_library_calls(&self->target);
    cooperation_rewrite(&self->target);
    rewrite_for_cxx(&self->target);
    rewrite_dialect(&self->target);
    if (checks_bounds(self))
        rewrite_array_checks(&self->target, rewrite_inlining(source).has_one_frame);
    const size_t before = self->requirements->length;
    const bool omits = self->omits_variants || is_defined(space, VARIANTS_SWITCH);
    variants_write(&self->target, self->plans, omits ? NULL : self->requirements);
    self->has_variants = self->requirements->length > before;
    if (*preprocessor_dialect_macro(self->preprocessor, SIMD_MACRO)) {
        conversions_hide(source);
        self->has_variants |= !omits && simd_rewrite(source);
    }
    edit_suffix(source, source->tokens.first,
                workspace_format(space, "%s#line 1 \"<tenon>\"\n%s%s",
                                 source->has_foreign_name
                                     ? text_string(self->preprocessor->handover->library)
                                     : "",
                                 quiet_macros, text_string(self->target.support)));
    tokens_write(space, &self->output, source->tokens.first, true);
}

static void translate(workspace *space, void *context)
{
    translation *self = context;
    const front_end *job = self->job;
    const preprocessing reading = {.source = job->source,
                                   .headers = job->headers,
                                   .guesses = &self->guesses,
                                   .given_macros = job->given_macros,
                                   .expects_cxx = job->style->language == LANGUAGE_CXX,
                                   .lacks_c_library = job->style->language == LANGUAGE_OPENCL_C};
    space->warnings = job->warnings;
    self->source = NULL;
    self->plans = NULL;
    self->has_variants = false;
    self->requirements = workspace_text(space);
    self->preprocessor = preprocessor_make(space, &reading);
    const bool is_read = workspace_try(space, read_source, self);
    if (is_read ? self->source && !workspace_try(space, check, self) : !keeps_old_rules(space)) {
        const handover *vendor = self->preprocessor->handover;
        text_add(&self->output, "%s%s", text_string(vendor->probe), text_string(vendor->lines));
        self->outcome = REFUSED;
    } else if (self->source && !keeps_old_rules(space)) {
        write_translation(space, self);
        if (job->requirements)
            text_add(job->requirements, "%s", text_string(self->requirements));
        self->outcome = TRANSLATED;
    } else if (self->source && checks_bounds(self) &&
               rewrite_inlining(self->source).has_withdrawn) {
        /* The rules of 1.0 allow a helper that cannot be inlined. Nothing else is rewritten. */
        handover_end(self->preprocessor);
        edit_suffix(self->source, self->source->tokens.first,
                    text_string(self->preprocessor->handover->library));
        tokens_write(space, &self->output, self->source->tokens.first, true);
        self->outcome = TRANSLATED;
    } else {
        self->outcome = AS_WRITTEN;
    }
}

/* A refusal stands unless it rests on a wrong guess. */
static tenon_status confirm_refusal(translation *self, bool *is_corrected)
{
    tenon_failure refusal = tenon_failure_begin(TENON_ERROR_COMPILE);
    *is_corrected = self->guesses.count > 0 &&
                    self->job->compile(self->job->context, &self->output, true) != TENON_OK &&
                    guesses_correct(&self->guesses, tenon_last_error());
    return tenon_failure_end(&refusal);
}

static tenon_status run_once(translation *self, bool *is_corrected)
{
    const front_end *job = self->job;
    self->output.length = job->warnings->length = 0;
    if (job->requirements)
        job->requirements->length = 0;
    *is_corrected = false;
    TRY(workspace_run(translate, self));
    if (self->output.failed || self->guesses.made.failed || self->guesses.corrected.failed)
        return FAIL_NO_MEMORY();
    if (self->outcome == REFUSED)
        return confirm_refusal(self, is_corrected);
    const tenon_status status =
        job->compile(job->context, self->outcome == TRANSLATED ? &self->output : NULL, false);
    *is_corrected = status != TENON_OK && guesses_correct(&self->guesses, tenon_last_error());
    /* The compiler has reported each fault once more for every copy of its line. */
    if (status == TENON_ERROR_COMPILE && !*is_corrected && self->has_variants) {
        tenon_log("compiling %s again without variants, after: %s", job->source.path,
                  tenon_last_error());
        *is_corrected = self->omits_variants = true;
    }
    return status;
}

tenon_status front_end_run(const front_end *job)
{
    translation self = {.job = job};
    tenon_status status = TENON_OK;
    for (bool is_corrected = true; is_corrected;)
        status = run_once(&self, &is_corrected);
    guesses_release(&self.guesses);
    text_release(&self.output);
    return status;
}

/* The one parse of a source. It reads C11, the GNU extensions that macros commonly use, and the
 * dialect's words. It reports no fault of syntax or type, which the vendor's compiler does better:
 * a statement or declaration that it cannot read becomes a NODE_UNREAD, and the parse goes on. */
#ifndef CORE_LANG_PARSER_PARSER_H
#define CORE_LANG_PARSER_PARSER_H

#include "lang/parser/tree.h"

enum {
    PARSER_MAX_STATEMENT_DEPTH = 256,
    PARSER_MAX_DEPTH = 1024 /* of statements, expressions and declarators together */
};

/* The brackets must have been paired. Without `has_fp64`, maths functions compute in float. */
unit *parse(workspace *space, token_list tokens, bool has_fp64);

/* Forgets what the earlier parse left on the words, and parses its tokens as they now are. */
unit *parse_again(const unit *earlier, bool has_fp64);

#endif

/* Ends a body, so that it can be read again for another type. */
#undef T
#undef BITS
#undef SUFFIX

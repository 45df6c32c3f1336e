/* Linked into a cpu backend in place of its own answer, so that a set can be too new on any
 * machine. */
const char *__wrap_cpu_processor_tag(void)
{
    return "x86-64";
}
